// Every conformance case and example must not notice being rolled back, or being split across two runs.
// For a dozen splits of each, and longer runs: MOTE_THOROUGH=1 npx vitest run conformance/states
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { runHeadless } from "../../cli/headless/run.ts";
import { EXAMPLES, mashedKeys } from "../testing/examples.ts";
import { readWav } from "../testing/wav.ts";

const THOROUGH = process.env.MOTE_THOROUGH !== undefined;
const EXAMPLE_TICKS = THOROUGH ? 400 : 50;
const DEPTH = THOROUGH ? 8 : 3;
const scratch = mkdtempSync(join(tmpdir(), "mote-states-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const exampleInput = join(scratch, "mashing.json");
writeFileSync(exampleInput, JSON.stringify(mashedKeys(EXAMPLE_TICKS)));

const cases = readdirSync(import.meta.dirname)
  .map((name) => ({ name, folder: join(import.meta.dirname, name) }))
  .filter(({ folder }) => existsSync(join(folder, "case.json")));
const games = [
  ...cases.map(({ name, folder }) => ({
    name,
    folder,
    frames: JSON.parse(readFileSync(join(folder, "case.json"), "utf8")).frames,
    input: existsSync(join(folder, "input.json")) ? join(folder, "input.json") : undefined,
  })),
  ...EXAMPLES.map((example) => ({ ...example, frames: EXAMPLE_TICKS, input: exampleInput })),
];

async function play({ folder, frames, input }, options = {}) {
  const [screenshot, wav] = ["screen.png", "sound.wav"].map((name) => join(scratch, name));
  const [log, errors] = [[], []];
  const terminal = { log: (line) => log.push(line), error: (line) => errors.push(line) };
  const status = await runHeadless(folder, { frames, input, screenshot, wav, ...options }, terminal);
  expect(status, errors.join("\n")).toBe(0);
  return { log, picture: readFileSync(screenshot), sound: readWav(readFileSync(wav)).samples };
}

function expectSame(actual, expected, how) {
  expect(actual.log, how).toEqual(expected.log);
  expect(actual.picture.equals(expected.picture), `the picture ${how}`).toBe(true);
  expect(actual.sound.length, how).toBe(expected.sound.length);
  const wrong = expected.sound.findIndex((sample, at) => sample !== actual.sound[at]);
  expect(wrong, `the first wrong sample ${how}`).toBe(-1);
}

function splitsOf(frames) {
  if (!THOROUGH) return [frames >> 1];
  const step = Math.ceil(frames / 12);
  return Array.from({ length: Math.floor(frames / step) + 1 }, (_, at) => at * step);
}

test.each(games)("$name", { timeout: THOROUGH ? 600_000 : 60_000 }, async (game) => {
  const straight = await play(game);
  expectSame(await play(game, { rollback: DEPTH }), straight, "with rollback");
  const state = join(scratch, "split.state");
  for (const tick of splitsOf(game.frames)) {
    const first = await play(game, { frames: tick, saveState: state });
    const second = await play(game, { frames: game.frames - tick, loadState: state });
    const joined = {
      log: [...first.log, ...second.log],
      picture: second.picture,
      sound: [...first.sound, ...second.sound],
    };
    expectSame(joined, straight, `when split after tick ${tick}`);
  }
});
