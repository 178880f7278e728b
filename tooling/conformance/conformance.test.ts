import { existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runHeadless } from "../../cli/headless/run.ts";
import { decodePng } from "../../cli/pack/image/png.ts";
import { TIERS } from "../testing/game.ts";
import { readWav } from "../testing/wav.ts";

const SAMPLE_TOLERANCE = 2;
const root = import.meta.dirname;
const cases = readdirSync(root).filter((name) => existsSync(join(root, name, "case.json")));
const scratch = mkdtempSync(join(tmpdir(), "mote-conformance-"));

function expectSamePicture(actualPath, expectedPath) {
  const [actual, expected] = [actualPath, expectedPath].map((path) => decodePng(readFileSync(path), path));
  expect([actual.width, actual.height]).toEqual([expected.width, expected.height]);
  const wrong = [];
  for (let pixel = 0; pixel < actual.width * actual.height; pixel++) {
    const differs = [0, 1, 2, 3].some(
      (channel) => actual.rgba[pixel * 4 + channel] !== expected.rgba[pixel * 4 + channel],
    );
    if (differs) wrong.push(`${pixel % actual.width},${Math.floor(pixel / actual.width)}`);
  }
  expect(wrong.slice(0, 10), `${wrong.length} pixels differ`).toEqual([]);
}

function expectSameSound(actualPath, expectedPath) {
  const [actual, expected] = [actualPath, expectedPath].map((path) => readWav(readFileSync(path)));
  expect(actual.sampleRate).toBe(expected.sampleRate);
  expect(actual.samples.length / actual.channels).toBeGreaterThanOrEqual(expected.samples.length);
  const wrong = actual.samples.findIndex(
    (sample, i) => Math.abs(sample - (expected.samples[Math.floor(i / actual.channels)] ?? 0)) > SAMPLE_TOLERANCE,
  );
  expect(wrong, "the first wrong sample").toBe(-1);
}

describe.each(TIERS)("on the %s tier", (vm) => {
  it.each(cases)("%s", async (name) => {
    const file = (base) => (existsSync(join(root, name, base)) ? join(root, name, base) : undefined);
    const [text, picture, sound] = ["expected.txt", "expected.png", "expected.wav"].map(file);
    expect(text ?? picture ?? sound, "an expected result").toBeDefined();
    const { frames } = JSON.parse(readFileSync(file("case.json"), "utf8"));
    const screenshot = picture && join(scratch, "screen.png");
    const wav = sound && join(scratch, "sound.wav");
    const printed = { log: "", errors: "" };
    const status = await runHeadless(
      join(root, name),
      { frames, vm, input: file("input.json"), screenshot, wav },
      {
        log(line) {
          printed.log += `${line}\n`;
        },
        error(line) {
          printed.errors += `${line}\n`;
        },
      },
    );
    expect(status, printed.errors).toBe(0);
    expect(printed.log).toBe(text ? readFileSync(text, "utf8") : "");
    if (picture) expectSamePicture(screenshot, picture);
    if (sound) expectSameSound(wav, sound);
  });
});
