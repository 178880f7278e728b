import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { referenceHeld, referenceNotes, soft } from "../../../../tooling/testing/reference-synth.ts";
import { frequencyOf, largestDifference, peak, playCommand, render } from "../../../../tooling/testing/sound.ts";
import { newEffect, newInstrument, newSequence, SWEEP, VIBRATO, WAVES } from "../../../cartridge/sound/bank.ts";
import { compileEffect, compileSequence, trackNotes } from "../compile.ts";
import { DEFAULT_CONFIGURATION, generateMusic } from "../generator.ts";
import { pitchOf, SEMITONES, semitoneOf } from "../notes.ts";
import { renderPiece } from "../offline.ts";
import { stockBank } from "../stock.ts";
import { Synth } from "./synth.ts";

const CLOSE = 1e-5;
const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);
const names = fc.constantFrom(...SEMITONES.keys());
const instruments = fc
  .record({
    wave: fc.constantFrom(...WAVES),
    attack: between(0, 0.03),
    decay: between(0, 0.03),
    sustain: between(0, 1.2),
    release: between(0, 0.05),
    dutyCycle: between(0, 1),
    harmonics: fc.array(fc.oneof(fc.constant(0), between(0, 1)), { minLength: 1, maxLength: 9 }),
    modulations: fc.tuple(
      fc.record({
        type: fc.constant(SWEEP),
        active: fc.boolean(),
        sweep: between(0, 3000),
        acceleration: between(0, 1),
      }),
      fc.record({
        type: fc.constant(VIBRATO),
        active: fc.boolean(),
        vibratoFrequency: between(0, 30),
        depth: between(0, 40),
      }),
    ),
    tremolo: fc.record({ active: fc.boolean(), frequency: between(0, 40), depth: between(0, 1) }),
  })
  .map((settings) => ({ ...newInstrument(0), ...settings }));
const notes = fc.array(
  fc.record({ note: fc.option(names), beat: between(0, 2), duration: between(0, 1), volume: between(0, 1) }),
  { minLength: 1, maxLength: 4 },
);

const sine = { ...newInstrument(0), sustain: 1, harmonics: [1] };
const effectOf = (instrument, beats, tempo = 60) =>
  compileEffect({ instruments: [instrument] }, { ...newEffect(0), tempo, beats });
const tone = (seconds) => effectOf(sine, [{ note: "A4", beat: 0, duration: seconds, volume: 1 }]);
const hold = (note, instrument = sine) => ({
  kind: "hold",
  note,
  frequency: pitchOf(semitoneOf(note)),
  slot: 0,
  instrument,
});

function started(...commands) {
  const synth = new Synth(Number.POSITIVE_INFINITY);
  for (const command of commands) synth.apply(command);
  return synth;
}

function generated(bpm) {
  const bank = stockBank();
  const sequence = newSequence(0);
  generateMusic(sequence, { ...DEFAULT_CONFIGURATION, bpm, drumInstrument: 7 });
  return { bank, sequence };
}

describe("beside the plain formulas", () => {
  test("effects of every wave, with overlapping notes in any order", () => {
    const property = fc.property(instruments, notes, (instrument, beats) => {
      const samples = renderPiece(effectOf(instrument, beats, 900));
      const expected = referenceNotes(instrument, beats, 900, 1);
      expect(samples.length).toBe(expected.length);
      expect(largestDifference(samples, expected)).toBeLessThan(CLOSE);
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test("held notes, stopped early and late", () => {
    const property = fc.property(instruments, names, fc.integer({ min: 1, max: 4000 }), (instrument, name, stop) => {
      const synth = started(hold(name, instrument));
      const [before] = render(synth, stop);
      synth.apply({ kind: "release", note: name });
      const expected = referenceHeld(instrument, name, stop).map((sample) => soft(sample / 2));
      expect(largestDifference([...before, ...render(synth, 6000)[0]], expected)).toBeLessThan(CLOSE);
    });
    fc.assert(property, { seed: 2, numRuns: 60 });
  });

  test("a sequence's tracks come out equally loud, and an empty one lowers the rest", () => {
    const { bank, sequence } = generated(6000);
    sequence.tracks[1] = newSequence(0).tracks[1];
    const tracks = sequence.tracks.map(({ instrumentIndex, beats, volume }) =>
      referenceNotes(bank.instruments[instrumentIndex], trackNotes(beats), 6000, volume),
    );
    const levels = tracks.map((track) => Math.sqrt(track.reduce((sum, x) => sum + x * x, 0) / track.length));
    const total = levels.reduce((a, b) => a + b);
    const mixed = (i) =>
      tracks.reduce((sum, track, j) => sum + (levels[j] ? (total / 4 / levels[j]) * (track[i] ?? 0) : 0), 0);
    const expected = Array.from({ length: Math.max(...tracks.map(({ length }) => length)) }, (_, i) => soft(mixed(i)));
    expect(largestDifference(renderPiece(compileSequence(bank, sequence)), expected)).toBeLessThan(CLOSE);
  });
});

test("slots tie, repeat and fall silent", () => {
  const slot = (beat, note, more) => ({ note, beat, duration: 1, volume: 1, ...more });
  const slots = [slot(0, "C4"), slot(1, null), slot(2, "D4", { isRepeating: true }), slot(3, null)];
  const played = trackNotes([...slots, slot(4, "E4", { isOffNote: true }), slot(5, null)]);
  expect(played.map(({ note, beat, duration }) => `${note} ${beat} ${duration}`)).toEqual([
    "C4 0 2",
    "D4 2 1",
    "D4 3 1",
    "E4 4 2",
  ]);
});

test("a silenced slot's own note uses up noise, as in Tiny", () => {
  const slot = (note, beat, isOffNote) => ({ note, beat, duration: 1, volume: 1, isOffNote });
  const beats = [slot("C5", 0), slot("D5", 1, true), slot(null, 2, true), slot("C5", 3)];
  const instruments = [{ ...sine, wave: "NOISE", harmonics: [1, 0.3] }];
  const piece = compileSequence({ instruments }, { tempo: 6000, tracks: [{ instrumentIndex: 0, volume: 1, beats }] });
  expect(renderPiece(piece)[1500]).toBeCloseTo(0.0183668565, 6);
});

test("a loop repeats the whole render, noise and all, with no gap", () => {
  const beats = [0.01, 0].map((beat) => ({ note: "C6", beat, duration: 0.02, volume: 1 }));
  const piece = effectOf({ ...sine, wave: "NOISE" }, beats);
  const once = renderPiece(piece);
  const [left] = render(started(playCommand(piece, { loop: true })), 3 * piece.length);
  expect(largestDifference(left, [...once, ...once, ...once])).toBeLessThan(CLOSE);
});

test("new music starts within 100 ms and whole, near its level and soon at it, while another sound is on time", () => {
  const { bank, sequence } = generated(120);
  const synth = new Synth(96);
  synth.apply(playCommand(compileSequence(bank, sequence), { pan: -1 }));
  synth.apply(playCommand(tone(0.1), { id: 2, pan: 1 }));
  const [left, right] = render(synth, 3 * 44_100);
  const expected = renderPiece(compileSequence(bank, sequence));
  const audible = (samples) => samples.findIndex((sample) => Math.abs(sample) > 1e-4);
  const delay = 128 * Math.round((audible(left) - audible(expected)) / 128);
  const heard = (from, to) => left.subarray(delay + from, delay + to);
  expect(delay).toBeLessThan(4410);
  expect(largestDifference(heard(0, 20_000), expected.subarray(0, 20_000))).toBeLessThan(0.15 * peak(expected));
  expect(largestDifference(heard(90_000, 120_000), expected.subarray(90_000, 120_000))).toBeLessThan(CLOSE);
  expect(largestDifference(right, renderPiece(tone(0.1)))).toBeLessThan(CLOSE);
});

test("an offset starts in the middle, and wraps in a loop", () => {
  const piece = tone(0.1);
  const [left] = render(started(playCommand(piece, { loop: true, offset: piece.length + 1000 })), 500);
  expect(largestDifference(left, renderPiece(piece).subarray(1000, 1500))).toBeLessThan(CLOSE);
});

test.each([0.5, 1.26, 3])("pitch %f changes frequency and length together", (pitch) => {
  const [left] = render(started(playCommand(tone(0.2), { pitch })), 30_000);
  expect(frequencyOf(left.subarray(0, 2500))).toBeCloseTo(440 * pitch, 0);
  expect((left.findLastIndex((sample) => sample !== 0) * pitch) / tone(0.2).length).toBeCloseTo(1, 2);
});

test("volume and pan scale the two channels", () => {
  const [left, right] = render(started(playCommand(tone(1), { volume: 0.5, pan: 2 / 3 })), 4410);
  expect(peak(right)).toBeCloseTo(0.25, 3);
  expect(peak(left)).toBeCloseTo(0.125, 3);
});

test("a cross-fade keeps its power, and the old sound then ends", () => {
  const synth = started(playCommand(tone(3), { pan: -1 }));
  render(synth, 128);
  synth.apply({ kind: "stop", id: 1, fade: 1 });
  synth.apply(playCommand(tone(3), { id: 2, pan: 1, fade: 1 }));
  const [left, right] = render(synth, 50_000);
  for (const at of [5000, 22_050, 40_000]) {
    expect(Math.hypot(...[left, right].map((side) => peak(side.subarray(at, at + 110))))).toBeCloseTo(0.5, 2);
  }
  expect(peak(right.subarray(0, 200))).toBeLessThan(0.01);
  expect(peak(left.subarray(44_300))).toBeLessThan(1e-9);
});

test("a change of volume slides, with no click", () => {
  const synth = started(playCommand(tone(1)));
  const [before] = render(synth, 1025);
  synth.apply({ kind: "volume", id: 1, volume: 0, fade: 0 });
  const all = [...before, ...render(synth, 400)[0]];
  expect(largestDifference(all.slice(1), all.slice(0, -1))).toBeLessThan(0.04);
  expect(peak(all.slice(-200))).toBe(0);
});

test("the output is clamped, and NaN is silence", () => {
  const loud = [1, 2, 3].map((id) => playCommand(tone(1), { id }));
  expect(peak(render(started(...loud), 500)[0])).toBe(1);
  expect(peak(render(started(hold("A4", { ...sine, sustain: Number.NaN })), 500)[0])).toBe(0);
});
