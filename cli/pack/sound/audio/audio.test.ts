import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { writeFolder } from "../../../../tooling/testing/cli.ts";
import { TestGame } from "../../../../tooling/testing/game.ts";
import { frequencyOf, largestDifference, peak } from "../../../../tooling/testing/sound.ts";
import { sine, TONES, wavOf, withSamplerLoop } from "../../../../tooling/testing/tones/tones.ts";
import { readWav } from "../../../../tooling/testing/wav.ts";
import { runHeadless } from "../../../headless/run.ts";
import { Packer } from "../../packer.ts";

const RATE = 44_100;

function gameWith(files, source = "") {
  return writeFolder({ ...files, "_tiny.json": JSON.stringify({ audio: Object.keys(files) }), "game.lua": source });
}

const pack = (files, source) => new Packer(gameWith(files, source)).pack();

/** What `--wav` records, and what the game logs or fails with. */
async function record(files, source, frames = 60) {
  const folder = gameWith(files, source);
  const [wav, log] = [join(folder, "out.wav"), []];
  const print = (line) => log.push(line);
  if ((await runHeadless(folder, { frames, wav }, { log: print, error: print })) !== 0) return { log };
  const { samples } = readWav(readFileSync(wav));
  const [left, right] = [0, 1].map((side) =>
    new Float32Array(samples.length / 2).map((_, i) => samples[2 * i + side] / 32_767),
  );
  return { log, left, right };
}

describe.each(Object.keys(TONES))("%s", (name) => {
  const files = { [name]: TONES[name] };
  const tolerance = /wav|flac/.test(name) ? 1e-4 : 0.06;

  it("has its exact length and its marked loop", async () => {
    const { cartridge, warnings } = await pack(files);
    const { length, file } = cartridge.sound.songs.get(name);
    expect([length, file.loopStart / file.rate, file.loopEnd / file.rate, warnings]).toEqual([
      0.4 * RATE,
      0.1,
      0.3,
      [],
    ]);
  });

  it("plays in stereo, for as many ticks as it lasts", async () => {
    const source = `function _init() tone = sound.sfx("${name}") end
      function _update() if tone and not tone.playing then console.log(tiny.frame) tone = nil end end`;
    const { log, left, right } = await record(files, source);
    expect(log).toEqual(["25"]);
    expect(largestDifference(left, sine(440, 0.4))).toBeLessThan(tolerance);
    expect(largestDifference(right, sine(660, 0.4))).toBeLessThan(tolerance);
  });

  it("loops without a gap, whole or between its marks", async () => {
    for (const options of ["{}", "{ loop_start = 0, loop_end = 99 }"]) {
      const { left } = await record(files, `sound.music("${name}", true, ${options})`);
      expect(largestDifference(left, sine(440, 1))).toBeLessThan(tolerance);
    }
  });
});

describe("a sound file", () => {
  const ramp = new Float32Array(1000).map((_, i) => i / 1000);

  it("plays its intro once, and then between its loop points", async () => {
    const files = { "a.wav": withSamplerLoop(wavOf([ramp]), 200, 599) };
    const expected = (start, end) =>
      new Float32Array(RATE).map((_, i) => ramp[i < end ? i : start + ((i - start) % (end - start))]);
    const marked = await record(files, 'sound.music("a.wav", true)');
    expect(largestDifference(marked.right, expected(200, 600))).toBeLessThan(1e-4);
    const given = await record(files, 'sound.crossfade("a.wav", 0, { loop_start = 0.01, loop_end = 0.02 })');
    expect(largestDifference(given.left, expected(441, 882))).toBeLessThan(1e-4);
  });

  it.each([8000, 22_050, 48_000, 96_000])("is in tune and seamless at %i Hz", async (rate) => {
    const { left } = await record({ "a.wav": wavOf([sine(1000, 0.1, rate)], rate) }, 'sound.sfx("a.wav", true)');
    expect(largestDifference(left.subarray(50), sine(1000, 1).subarray(50))).toBeLessThan(0.003);
  });

  it("takes volume, pitch, pan and fades", async () => {
    const source = `function _init() tone = sound.sfx("tone.ogg", true, { pitch = 2, pan = -1, volume = 0.5 }) end
      function _update() if tiny.frame == 31 then tone.stop(0.25) end end`;
    const { left, right } = await record({ "tone.ogg": TONES["tone.ogg"] }, source);
    expect(frequencyOf(left.subarray(0, RATE / 2))).toBeCloseTo(880, 0);
    const levels = [left, right, left.subarray(0.6 * RATE), left.subarray(0.76 * RATE)].map(peak);
    expect(levels.map((level) => level.toFixed(2))).toEqual(["0.25", "0.00", "0.20", "0.00"]);
  });

  it("may be floating point, with samples that are not aligned in the file", async () => {
    const plain = wavOf([new Float32Array(2 * ramp.length)]);
    const wav = Buffer.concat([
      plain.subarray(0, 36),
      Buffer.alloc(2),
      plain.subarray(36, 44),
      Buffer.from(ramp.buffer),
    ]);
    // The format chunk's size, then its tag, bytes a frame and bits a sample.
    for (const [offset, value] of [
      [16, 18],
      [20, 3],
      [32, 4],
      [34, 32],
    ])
      wav.writeUInt16LE(value, offset);
    expect(largestDifference((await record({ "a.wav": wav }, 'sound.sfx("a.wav")')).left, ramp)).toBeLessThan(1e-4);
  });

  it("is known by its content, whatever its name", async () => {
    const { cartridge } = await pack({ "theme.wav": TONES["tone.mp3"] });
    expect(cartridge.sound.songs.get("theme.wav").file.codec).toBe("mp3");
  });

  it("is taken up by music that is playing when it is saved, and is not read again by another save", async () => {
    const folder = gameWith({ "a.wav": wavOf([sine(440, 1)]) }, 'sound.music("a.wav", true)');
    const packer = new Packer(folder);
    const sent = [];
    const sound = { beginTick() {}, send: (command) => sent.push(command) };
    const { cartridge } = await packer.pack();
    const game = new TestGame(cartridge, { sound }).play(7);
    expect((await packer.pack()).cartridge.sound).toBe(cartridge.sound);
    writeFolder({ "a.wav": wavOf([sine(880, 2)]) }, folder);
    game.console.reload((await packer.pack()).cartridge);
    expect(sent.map(({ id, piece, offset }) => [id, piece.length, offset])).toEqual([
      [1, RATE, 0],
      [1, 2 * RATE, RATE / 10],
    ]);
  });

  it.each([
    ["empty", new Uint8Array(0), "a.ogg is empty."],
    ["text", "version https://git-lfs.github.com/spec/v1", "a.ogg is damaged, or is no sound file; save it as WAV"],
    ["only headers", TONES["tone.ogg"].subarray(0, 3000), "a.ogg "],
    ["of no length", wavOf([new Float32Array(0)]), "a.ogg holds no sound"],
    ["surround", wavOf(Array(6).fill(ramp)), "a.ogg has 6 channels; save it in mono or stereo."],
    ["too slow", wavOf([ramp], 100), "a.ogg has a sample rate of 100 Hz; it must be from 4000 to 192000."],
  ])("is refused by name if it is %s", async (_, bytes, message) => {
    await expect(pack({ "a.ogg": bytes })).rejects.toThrow(message);
  });

  it("warns of a missing end, and of a loop that lies outside it", async () => {
    const { warnings } = await pack({
      "a.flac": TONES["tone.flac"].subarray(0, 5000),
      "b.wav": withSamplerLoop(wavOf([ramp]), 5000, 6000),
    });
    expect(warnings).toContain("b.wav marks a loop that lies outside its 1000 samples, so the whole file loops.");
    expect(warnings[0]).toMatch(/^a.flac is damaged or cut short: only 0.\d of its 0.4 seconds/);
  });

  it.each([
    [
      'sound.sfx("tone.wave")',
      `'tone.wave' is not listed under "audio" or "music" in _tiny.json; did you mean 'tone.wav'?`,
    ],
    [
      'sound.music("tone.wav", true, { loop_start = 1 })',
      "the loop must start between 0 and its end at 0.3 seconds, not at 1",
    ],
    ["sound.music(0, true, { loop_end = 1 })", "loop_start and loop_end are for WAV, Ogg, MP3 and FLAC files"],
  ])("says what is wrong with %s", async (source, message) => {
    expect((await record({ "tone.wav": TONES["tone.wav"] }, source)).log[0]).toContain(message);
  });
});
