import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { emptyRecording } from "../../engine/timeline/recording.ts";
import { writeFolder } from "../../tooling/testing/cli.ts";
import { runHeadless } from "./run.ts";

async function run(source, options, input) {
  const folder = writeFolder({
    "game.lua": source,
    "input.json": typeof input === "string" ? input : JSON.stringify(input ?? []),
  });
  const printed = { folder, out: [], err: [] };
  const terminal = { log: (line) => printed.out.push(line), error: (line) => printed.err.push(line) };
  const paths = { input: join(folder, "input.json"), screenshot: join(folder, "screen.png") };
  return { ...printed, status: await runHeadless(folder, { ...paths, ...options }, terminal) };
}

const DICE = "function _update() console.log(math.rnd(1000000)) end";
const recording = (more) => ({ ...emptyRecording(5, "compiled"), ticks: 3, ...more });

it("ends at the first error, with its place and traceback", async () => {
  const source =
    'local function fail()\nerror("boom")\nend\nfunction _update() console.log(tiny.frame) if tiny.frame == 2 then fail() end end';
  const { status, out, err, folder } = await run(source, { frames: 9 });
  expect([status, out]).toEqual([1, ["1", "2"]]);
  expect(err.join("\n")).toMatch(/^game.lua:2: boom\nstack traceback:\n\tgame.lua:2.*\n\tgame.lua:4/);
  expect(existsSync(join(folder, "screen.png"))).toBe(false);
});

it("stops an endless loop at --timeout, whatever pcall does", async () => {
  const { status, err } = await run("while true do pcall(function() while true do end end) end", {
    frames: 1,
    timeout: 0.05,
  });
  expect([status, err[0].slice(0, 11)]).toEqual([1, "game.lua:1:"]);
});

it("takes seed 0 unless told otherwise", async () => {
  const [plain, zero, one] = await Promise.all([undefined, 0, 1].map((seed) => run(DICE, { frames: 2, seed })));
  expect(plain.out).toEqual(zero.out);
  expect(plain.out).not.toEqual(one.out);
});

it("adds the time of a tick to standard error only", async () => {
  const { out, err, folder } = await run("", { frames: 4, time: true });
  expect([out, err]).toEqual([[], [expect.stringMatching(/^\d+\.\d+ ms a tick$/)]]);
  expect(readFileSync(join(folder, "screen.png"), "latin1")).toMatch(/^\x89PNG/);
});

it("plays a recording of version 1 by the rules that its keys were pressed under", async () => {
  const source = `ctrl.bind("jump", keys.space) ctrl.bind("retry", keys.r)
    function _update() ctrl.connected(2) console.log(ctrl.pressed("south"), ctrl.pressed("jump"), ctrl.pressed("retry")) end`;
  const input = [
    { frame: 1, type: "mapping", mapping: { keyboard: [{}, null, {}, {}], actions: { jump: { code: "KeyR" } } } },
    { frame: 2, type: "key", code: "KeyK", key: 42, down: true },
    { frame: 3, type: "key", code: "KeyR", key: 49, down: true },
  ];
  const old = await run(source, {}, recording({ version: 1, input }));
  expect(old.out).toEqual(["false false false", "true false false", "false true true"]);
  expect((await run(source, {}, recording({ input }))).out.slice(1)).toEqual(["false false false", "false true false"]);
});

it("types the text of a list of events", async () => {
  const { out } = await run("function _update() console.log(ctrl.typed()) end", { frames: 2 }, [
    { frame: 2, text: "Zoë" },
  ]);
  expect(out).toEqual(["", "Zoë"]);
});

it("plays a recording to its end with its seed, and warns of what may make it differ", async () => {
  const played = await run(DICE, {}, recording());
  expect([played.out, played.err]).toEqual([(await run(DICE, { frames: 3, seed: 5 })).out, []]);
  const { err } = await run(DICE, { vm: "fengari" }, recording({ reloads: [2] }));
  expect(err).toEqual([
    expect.stringContaining("reloaded after tick 2"),
    expect.stringContaining("--seed 5 --vm compiled"),
  ]);
});

it("reads events in any order, from a file as an editor saves it", async () => {
  const text = '\ufeff[\r\n{"frame": 3, "up": "left"}, // later\r\n{"frame": 2, "down": "left"},\r\n]';
  const { out } = await run(
    "function _update() console.log(ctrl.pressing(keys.left), ctrl.stick().x) end",
    { frames: 3 },
    text,
  );
  expect(out).toEqual(["false 0", "true -1", "false 0"]);
});

it.each([
  [[{ frame: 1, down: "lft" }], /input.json: "\[0\].down" must be a name in `keys`.*not "lft"/],
  [[{ frame: 0, down: "left" }], /"\[0\].frame" must be at least 1/],
  [[{ frame: 1, press: "left" }], /"\[0\]" must be an event with "down"/],
  [{ frames: 3 }, /input.json is neither a recording nor a list/],
  [recording({ version: 3 }), /version 3.*update Mote/],
  [
    recording({ input: [{ frame: 1, type: "stick", player: 9, source: "touch", x: 0, y: 0 }] }),
    /"input\[0\].player" must be below 8/,
  ],
  ['{"format": "mote-rec', /not valid JSON/],
  [[], /needs --frames/],
])("refuses %j", async (input, message) => {
  await expect(run("", {}, input)).rejects.toThrow(message);
});

it("names the file and the cause when a state cannot be loaded", async () => {
  const state = join(writeFolder({}), "dice.state");
  await run(DICE, { frames: 2, saveState: state });
  await expect(run(`${DICE} -- edited`, { frames: 1, loadState: state })).rejects.toThrow(
    /dice\.state: the state was saved from another game/,
  );
  await expect(run(DICE, { frames: 1, loadState: state, vm: "fengari" })).rejects.toThrow("need --vm compiled");
});
