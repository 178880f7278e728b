import { writeMidi } from "midi-file";
import { expect, test } from "vitest";
import { NOTE_GAIN, NOTE_PITCH, NOTE_SIZE } from "../../../../engine/cartridge/sound/piece.ts";
import { renderPiece } from "../../../../engine/devices/sound/offline.ts";
import { loadGame } from "../../../../tooling/testing/game.ts";
import { frequencyOf, Listener, peak } from "../../../../tooling/testing/sound.ts";
import { MAX_MIDI_NOTES, packSong } from "./midi.ts";
import { readSong } from "./song.ts";

const BEAT = 96;
const event = (type, beats, fields) => ({ type, deltaTime: beats * BEAT, channel: 0, ...fields });
const on = (beats, noteNumber, more) => event("noteOn", beats, { noteNumber, velocity: 100, ...more });
const off = (beats, noteNumber, more) => event("noteOff", beats, { noteNumber, velocity: 0, ...more });
const control = (beats, controllerType, value) => event("controller", beats, { controllerType, value });
const tempo = (beats, microsecondsPerBeat) => event("setTempo", beats, { microsecondsPerBeat });
const FIRST_PROGRAM = event("programChange", 0, { programNumber: 0 });
const FLUTE = event("programChange", 0, { programNumber: 73 });

function midi(tracks, header = { format: 1, ticksPerBeat: BEAT }) {
  const ended = tracks.map((track) => [...track, event("endOfTrack", 0)]);
  return Uint8Array.from(writeMidi({ header, tracks: ended }, { running: true, useByte9ForNoteOff: true }));
}

const spans = (bytes) =>
  readSong(bytes, "a.mid")
    .channels.flatMap(({ notes }) => notes)
    .map(({ key, start, end }) => [key, +start.toFixed(6), +end.toFixed(6)]);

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

/** Plays a track of a flute's events, and gives a quarter of a second from a beat on. */
function heard(track, seconds = 2, options = "") {
  const sound = new Listener();
  const files = { "a.mid": midi([[FLUTE, ...track]]) };
  const source = `function _init() sound.music("a.mid", true, { ${options} }) end`;
  loadGame(source, { sound, files, manifest: { music: ["a.mid"] } }).play(60 * seconds);
  const channels = [sound.channel("left"), sound.channel("right")];
  return (beat, side = 0, length = 0.2) => channels[side].subarray(beat * 22_050, beat * 22_050 + length * 44_100);
}
const bend = (beats, value) => event("pitchBend", beats, { value });
const parameter = (number, value) => [control(0, 101, 0), control(0, 100, number), control(0, 6, value)];
const exclusive = (hex) => ({ type: "sysEx", deltaTime: 0, data: [...Buffer.from(`${hex}f7`, "hex")] });

test("velocity and channel volume set the balance", () => {
  const { piece } = packSong(
    midi([[on(0, 60), off(1, 60), control(0, 7, 50), on(0, 62, { velocity: 50 }), off(1, 62)]]),
    "a.mid",
  );
  const { notes, automation } = piece.parts[0];
  expect([notes[NOTE_SIZE + NOTE_GAIN] / notes[NOTE_GAIN], automation]).toEqual([0.25, undefined]);
});

test("a note that starts in silence swells with its expression, to the level of the next", () => {
  const at = heard([control(0, 11, 0), on(0, 69), control(1, 11, 127), off(1, 69), on(1, 69), off(1, 69)]);
  expect(peak(at(0.5))).toBe(0);
  expect(peak(at(1.5))).toBeGreaterThan(0.2);
  expect(peak(at(1.5)) / peak(at(3.4))).toBeCloseTo(1, 2);
});

test("a bend moves a held note without a click, by the range that the file sets, and the same in each loop", () => {
  const at = heard([on(0, 69), bend(1, -8192), tempo(1, 500_000), ...parameter(0, 12), off(1, 69)], 3);
  expect([0.5, 1.5, 2.3].map((beat) => Math.round(frequencyOf(at(beat))))).toEqual([440, 392, 220]);
  const jump = (samples) => peak(samples.slice(1).map((sample, i) => sample - samples[i]));
  expect(jump(at(0.8))).toBeLessThan(1.05 * jump(at(0.4)));
  expect(at(3, 0, 1.5)).toEqual(at(0, 0, 1.5));
});

test.each(["", "pitch = 0.99"])("pan moves a held note from left to right (%s)", (options) => {
  const at = heard([control(0, 10, 0), on(0, 69), control(1, 10, 127), off(1, 69)], 1, options);
  const sounds = (beat) => [0, 1].map((side) => peak(at(beat, side)) > 0.001);
  expect([sounds(0.4), sounds(1.3)]).toEqual([
    [true, false],
    [false, true],
  ]);
});

test("the modulation wheel gives a vibrato of half a semitone", () => {
  const at = heard([control(0, 1, 127), on(0, 81), off(4, 81)]);
  const pitches = Array.from({ length: 20 }, (_, n) => frequencyOf(at(1 + n / 50, 0, 0.02)));
  expect(12 * Math.log2(Math.max(...pitches) / Math.min(...pitches))).toBeCloseTo(1, 0);
});

test.each([
  ["coarse tuning", parameter(2, 76), 880],
  ["fine tuning", parameter(1, 96), 453],
  ["master tuning", [exclusive("7f7f04040034")], 220],
  ["a tuned scale", [exclusive(`7e7f0808000001${"40".repeat(9)}724040`)], 453],
  ["a reset of the controllers", [bend(0, 4000), control(0, 121, 0)], 440],
  ["a reset of the synth", [...parameter(2, 76), exclusive("7e7f0901")], 440],
  ["a maker's own parameter", [...parameter(2, 64), control(0, 99, 1), control(0, 6, 90)], 440],
])("%s sets the pitch", (_, before, hertz) => {
  const { piece } = packSong(midi([[...before, on(0, 69), off(1, 69)]]), "a.mid");
  expect(Math.round(piece.parts[0].notes[NOTE_PITCH])).toBe(hertz);
});

test("sostenuto holds only what was down, all-sound-off beats the pedal, and mono ends the last note", () => {
  const ends = (...track) => spans(midi([[...track, tempo(1, 500_000)]])).map(([, , end]) => end);
  expect(ends(on(0, 60), control(0, 66, 127), on(0, 62), off(1, 60), off(0, 62), control(1, 66, 0))).toEqual([1, 0.5]);
  expect(ends(control(0, 64, 127), on(0, 60), off(1, 60), control(1, 120, 0))).toEqual([1]);
  expect(ends(control(0, 126, 1), on(0, 60), on(1, 62), off(1, 62))).toEqual([0.5, 1]);
});

test.each([
  ["a General MIDI 2 bank", [control(0, 0, 120), FIRST_PROGRAM]],
  ["an XG bank", [exclusive("43104c00007e00"), control(0, 0, 127), FIRST_PROGRAM]],
  ["a GS message", [exclusive("411042124011150119")]],
])("%s makes any channel drums", (_, before) => {
  const { piece, warnings } = packSong(midi([[...before, on(0, 36), off(1, 36)]]), "a.mid");
  expect([piece.parts[0].instrument.wave, warnings]).toEqual(["DRUM", []]);
});

test("the same channel on another port is another instrument", () => {
  const second = [event("portPrefix", 0, { port: 1 }), on(0, 60), off(1, 60)];
  const { piece } = packSong(midi([[FLUTE, on(0, 60), off(1, 60)], second]), "a.mid");
  expect(piece.parts.map(({ instrument }) => instrument.name)).toEqual(["flute", "piano"]);
});

test("what the synth cannot play is named in a warning, unless it is at rest", () => {
  const warnings = (...track) => packSong(midi([track]), "a.mid").warnings;
  const note = [on(0, 60), off(1, 60)];
  expect(warnings(control(0, 91, 0), control(0, 74, 64), ...note)).toEqual([]);
  expect(warnings(control(0, 91, 40), control(0, 65, 127), ...note)).toEqual([
    "a.mid uses what Mote leaves out: reverb; portamento.",
  ]);
  expect(warnings(tempo(1, 1))).toEqual(["a.mid has no notes, so it plays as silence."]);
});

const hex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
const chunk = (name, data) => Buffer.concat([Buffer.from(name), Buffer.of(0, 0, 0, hex(data).length), hex(data)]);
const HEAD = chunk("MThd", "0000 0001 0060");
const NOTE = "00 90 45 64 60 45 00";
const END = "00 ff 2f 00";

test.each([
  ["a RIFF wrapper", [Buffer.from("RIFF....RMIDdata...."), HEAD, chunk("MTrk", NOTE + END), Buffer.from("LIST")]],
  ["a chunk of another kind", [HEAD, chunk("Xtra", "0102"), chunk("MTrk", NOTE + END)]],
  ["a longer header", [chunk("MThd", "0000 0001 0060 0000"), chunk("MTrk", NOTE + END)]],
  ["messages meant for a cable", [HEAD, chunk("MTrk", `00 f2 7f 7f 00 f8 00 f1 10 ${NOTE}${END}`)]],
  ["a meta event of an odd length", [HEAD, chunk("MTrk", `00 ff 00 00 00 ff 59 01 00 ${NOTE}${END}`)]],
  ["no end-of-track event", [HEAD, chunk("MTrk", NOTE)]],
  ["bytes after the end of the track", [HEAD, chunk("MTrk", `${NOTE}${END} 7f 90 40 40`)]],
])("a file with %s plays its note", (_, parts) => {
  expect(spans(Buffer.concat(parts))).toEqual([[69, 0, 0.5]]);
});

test("channel 10 is drums, which ring on after a note of no length", () => {
  const { piece } = packSong(midi([[on(0, 49, { channel: 9 }), off(0, 49, { channel: 9 }), tempo(4, 1)]]), "a.mid");
  expect(piece.parts[0].instrument.wave).toBe("DRUM");
  expect(peak(renderPiece(piece).subarray(20_000))).toBeGreaterThan(0.02);
});

test("a wrong, cut or overfull file is an error that names it", () => {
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
  const crowd = Array.from({ length: MAX_MIDI_NOTES + 1 }, () => on(0, 60));
  expect(() => packSong(midi([[...crowd, off(1, 60)]]), "a.mid")).toThrow("limit of 128");
});
