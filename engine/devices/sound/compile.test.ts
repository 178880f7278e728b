import { describe, expect, it } from "vitest";
import { Listener, largestDifference, peak, playCommand } from "../../../tooling/testing/sound.ts";
import { SAMPLE_RATE } from "../../cartridge/sound/piece.ts";
import { compileSequence } from "./compile.ts";
import { DEFAULT_CONFIGURATION, DRUM_PATTERNS, generateMusic } from "./generator.ts";
import { renderPiece } from "./offline.ts";
import { stockBank } from "./stock.ts";

function generated(mote, settings = {}) {
  const bank = stockBank();
  const sequence = Object.assign(bank.sequences[0], { mote });
  generateMusic(sequence, { ...DEFAULT_CONFIGURATION, ...settings });
  return { bank, sequence, piece: () => compileSequence(bank, sequence) };
}

describe("music made in Mote's editor", () => {
  it("loops on the beat, while its last notes ring on into the next turn", () => {
    const piece = generated({ beats: 8 }, { bpm: 480 }).piece();
    const once = renderPiece(piece);
    const listener = new Listener();
    listener.send(playCommand(piece, { loop: true }));
    for (let tick = 0; tick < 180; tick++) listener.beginTick();
    const expected = new Float32Array(3 * SAMPLE_RATE).map((_, i) =>
      [0, 1, 2].reduce((sum, turn) => sum + (once[i - turn * SAMPLE_RATE] ?? 0), 0),
    );
    expect(peak(once.subarray(SAMPLE_RATE))).toBeGreaterThan(0.01);
    expect(largestDifference(listener.channel(), expected)).toBeLessThan(1e-4);
  });

  it("gives a track the level of its own fader, and leaves the others alone", () => {
    const mixed = (drumVolume) => renderPiece(generated({ beats: 8 }, { bpm: 480, drumVolume }).piece());
    const [none, half, full] = [0, 0.05, 0.1].map(mixed);
    expect(largestDifference(full, none) / largestDifference(half, none)).toBeCloseTo(2, 1);
  });

  it("has a kick, a snare and a hat, and no two drum patterns alike", () => {
    const drums = (mote, drumPattern) =>
      generated(mote, { drumPattern })
        .sequence.tracks[3].beats.map(({ note }) => note ?? "-")
        .slice(0, 8)
        .join(" ");
    expect(drums({ beats: 32 }, "Rock")).toBe("C4 E4 D4 E4 C4 E4 D4 E4");
    expect(new Set([...DRUM_PATTERNS.keys()].map((name) => drums({ beats: 32 }, name))).size).toBe(DRUM_PATTERNS.size);
    expect(drums(undefined, "Rock")).toBe("C2 C6 C4 C6 C2 C6 C4 C6");
  });

  it("is four bars long, where Tiny's has a 33rd beat and waits for the release", () => {
    expect(generated({ beats: 32 }).piece().loopLength).toBe(16 * SAMPLE_RATE);
    const { length, loopLength, mix } = generated(undefined).piece();
    expect([length, loopLength, mix]).toEqual([17 * SAMPLE_RATE, undefined, "balanced"]);
  });
});
