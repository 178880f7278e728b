import { writeMidi } from "midi-file";
import { expect, test } from "vitest";
import { renderPiece } from "../../../../engine/devices/sound/offline.ts";
import { loadGame } from "../../../../tooling/testing/game.ts";
import { frequencyOf, Listener, peak } from "../../../../tooling/testing/sound.ts";
import { MAX_MIDI_NOTES, packSong } from "./midi.ts";
import { readSong } from "./notes.ts";

const BEAT = 96;
const event = (type, beats, fields) => ({ type, deltaTime: beats * BEAT, channel: 0, ...fields });
const on = (beats, noteNumber, more) => event("noteOn", beats, { noteNumber, velocity: 100, ...more });
const off = (beats, noteNumber, more) => event("noteOff", beats, { noteNumber, velocity: 0, ...more });
const control = (beats, controllerType, value) => event("controller", beats, { controllerType, value });
const tempo = (beats, microsecondsPerBeat) => event("setTempo", beats, { microsecondsPerBeat });
const FLUTE = event("programChange", 0, { programNumber: 73 });

function midi(tracks, header = { format: 1, ticksPerBeat: BEAT }) {
  const ended = tracks.map((track) => [...track, event("endOfTrack", 0)]);
  return Uint8Array.from(writeMidi({ header, tracks: ended }, { running: true, useByte9ForNoteOff: true }));
}

const spans = (bytes) =>
  readSong(bytes, "a.mid").notes.map(({ key, start, end }) => [key, +start.toFixed(6), +end.toFixed(6)]);

test("a listed file plays as music, in tune and in time, and loops on the beat", () => {
  const sound = new Listener();
  const files = { "música/theme.mid": midi([[FLUTE, on(0, 69), off(1, 69), on(0, 81), off(1, 81)]]) };
  const source = "function _init() sound.music('música/theme.mid', true) end";
  loadGame(source, { sound, files, manifest: { music: ["música\\theme.mid"] } }).play(120);
  const at = (seconds) => frequencyOf(sound.channel().subarray(seconds * 44_100, (seconds + 0.2) * 44_100));
  expect([0.25, 0.75, 1.25].map(at).map(Math.round)).toEqual([440, 880, 440]);
  expect(sound.channel().subarray(44_100)).toEqual(sound.channel().subarray(0, 44_100));
});

test("a change of tempo in one track moves the others", () => {
  expect(spans(midi([[tempo(1, 250_000)], [on(0, 60), off(2, 60), on(0, 62), off(1, 62)]]))).toEqual([
    [60, 0, 0.75],
    [62, 0.75, 1],
  ]);
});

test("time in frames, and tracks that follow one another", () => {
  const track = [on(0, 60), off(1, 60)];
  expect(spans(midi([track], { format: 0, framesPerSecond: 24, ticksPerFrame: 4 }))).toEqual([[60, 0, 1]]);
  expect(spans(midi([track, track], { format: 2, ticksPerBeat: BEAT }))).toEqual([
    [60, 0, 0.5],
    [60, 0.5, 1],
  ]);
});

test("the pedal holds notes, a key struck twice ends oldest first, and a note never let go ends with the song", () => {
  expect(spans(midi([[control(0, 64, 127), on(0, 60), off(1, 60), control(1, 64, 0)]]))).toEqual([[60, 0, 1]]);
  expect(spans(midi([[on(0, 60), on(1, 60), off(1, 60), tempo(1, 1)]]))).toEqual([
    [60, 0, 1],
    [60, 0.5, 1.5],
  ]);
});

test("velocity and channel volume set the balance", () => {
  const [loud, quiet] = readSong(midi([[on(0, 60), control(0, 7, 50), on(0, 62, { velocity: 50 })]]), "a.mid").notes;
  expect(quiet.level / loud.level).toBeCloseTo(0.25);
});

test("channel 10 is drums, which ring on after a note of no length", () => {
  const piece = packSong(midi([[on(0, 49, { channel: 9 }), off(0, 49, { channel: 9 }), tempo(4, 1)]]), "a.mid");
  expect(piece.parts[0].instrument.wave).toBe("DRUM");
  expect(peak(renderPiece(piece).subarray(20_000))).toBeGreaterThan(0.02);
});

test("a wrong, cut, empty or overfull file is an error that names it", () => {
  const whole = midi([
    [on(0, 60), off(1, 60)],
    [on(0, 62), off(1, 62)],
  ]);
  expect(() => packSong(new TextEncoder().encode("ID3 not MIDI"), "a.mid")).toThrow(
    "a.mid is not a standard MIDI file",
  );
  // Without its very last byte, a file has lost nothing.
  for (let length = 0; length < whole.length - 1; length++) {
    expect(() => packSong(whole.subarray(0, length), "a.mid")).toThrow(/^a\.mid (is|has|does)/);
  }
  expect(() => packSong(midi([[tempo(1, 1)]]), "a.mid")).toThrow("a.mid has no notes.");
  const crowd = Array.from({ length: MAX_MIDI_NOTES + 1 }, () => on(0, 60));
  expect(() => packSong(midi([[...crowd, off(1, 60)]]), "a.mid")).toThrow("limit of 128");
});
