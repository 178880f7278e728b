import { expect, test } from "vitest";
import { newSequence } from "../../../engine/cartridge/sound/bank.ts";
import { renderPiece } from "../../../engine/devices/sound/offline.ts";
import { stockBank } from "../../../engine/devices/sound/stock.ts";
import { writeBank } from "../../../engine/devices/sound/write-bank.ts";
import { cartridgeOf } from "../../../tooling/testing/game.ts";
import { peak, starterBank } from "../../../tooling/testing/sound.ts";
import { encodeCartridge } from "../encode.ts";
import { parseBank } from "./sfx-file.ts";

const read = (bank) => parseBank(JSON.stringify(bank), "game.sfx");
const packed = (text) => cartridgeOf("", { manifest: { sound: "game.sfx" }, files: { "game.sfx": text } });
const slot = (beat, note = null) => ({ note, beat, duration: 1, volume: 1 });
const melody = ({ tracks }) =>
  tracks[2].beats
    .slice(0, 8)
    .map(({ note }) => note)
    .join(" ");

test("an empty object is the stock bank, and a written bank reads back the same", () => {
  expect(read({})).toEqual(stockBank());
  expect(parseBank(writeBank(starterBank()), "game.sfx")).toEqual(starterBank());
});

test("fields that are left out have Tiny's defaults", () => {
  const bank = read({ instruments: [null, { index: 1, name: null }], musicalBars: [{}], sequences: [{ index: 0 }] });
  expect(bank.instruments).toHaveLength(16);
  expect(bank.instruments[1]).toMatchObject({ name: null, wave: "SINE", sustain: 0, dutyCycle: 0.5 });
  expect(bank.musicalBars).toEqual([
    { index: 1, name: "SFX 1", instrumentIndex: -1, tempo: 120, volume: 1, beats: [] },
  ]);
  expect(bank.sequences).toEqual([newSequence(0)]);
});

test("keys that Mote does not know are kept, at every level", () => {
  const file = {
    author: "é",
    instruments: [{ index: 0, colour: [1], tremolo: { shape: 2 } }],
    musicalBars: [{ tag: {}, beats: [{ ...slot(0, "C4"), instrumentIndex: 3, accent: true }] }],
    sequences: [{ index: 0, mood: null, tracks: [{ instrumentIndex: 0, solo: 1 }], configuration: { swing: 0.5 } }],
  };
  const written = JSON.parse(writeBank(read(file)));
  written.instruments.length = 1;
  written.sequences[0].tracks.length = 1;
  expect(written).toMatchObject(file);
});

test("a track is padded to 33 slots, and does not grow", () => {
  const lengthOf = (beats) =>
    read({ sequences: [{ index: 0, tracks: [{ instrumentIndex: 0, beats }] }] }).sequences[0].tracks[0].beats.length;
  const grown = Array.from({ length: 99 }, (_, beat) => slot(beat));
  expect([[slot(0, "C4")], grown, grown.with(40, slot(40, "C4"))].map(lengthOf)).toEqual([33, 33, 41]);
});

test("a configured sequence takes the configuration's instruments, gains its missing tracks, and is saved without notes", () => {
  const bank = read({
    sequences: [{ index: 0, tracks: [{ instrumentIndex: 7 }], configuration: { chordInstrument: 5, bpm: 90 } }],
  });
  expect(bank.sequences[0].tracks.map(({ instrumentIndex }) => instrumentIndex)).toEqual([5, 1, 2, 3]);
  expect(bank.sequences[0].tempo).toBe(90);
  expect(JSON.parse(writeBank(bank)).sequences[0].tracks[0]).not.toHaveProperty("beats");
});

test("a seed keeps all 64 of its bits, through a save too", () => {
  const bank = parseBank('{"sequences": [{"index": 0, "configuration": {"seed": 9007199254740993123}}]}', "game.sfx");
  // As Tiny composes it.
  expect(melody(bank.sequences[0])).toBe("B4 A4 G4 A4 A4 A4 A4 G4");
  expect(parseBank(writeBank(bank), "game.sfx")).toEqual(bank);
});

test("a byte-order mark, CRLF, comments and a trailing comma change nothing", () => {
  const clean = writeBank(starterBank());
  const saved = `\uFEFF// sounds\r\n${clean.replace(/\n\}/, ",\n}").replaceAll("\n", "\r\n")}`;
  expect(packed(saved).sound).toEqual(packed(clean).sound);
});

test.each([
  ['{"instruments": [{"index": 0, "wave": "sine"}]}', 'game.sfx: "instruments[0].wave" must be "SINE" or'],
  ['{"instruments": [{}]}', 'game.sfx: "instruments[0].index" is missing'],
  [
    '{"instruments": [{"index": 0, "modulations": [{"type": "Echo"}]}]}',
    '"instruments[0].modulations[0].type" must be',
  ],
  [JSON.stringify({ musicalBars: [{ beats: [slot(0, "H4")] }] }), '"musicalBars[0].beats[0].note" must be a note name'],
  [
    JSON.stringify({ musicalBars: [{ instrumentIndex: 0, beats: [slot(1e9, "C4")] }] }),
    "longer than the limit of 3600",
  ],
  [
    '{"sequences": [{"index": 0, "configuration": {"seed": "x"}}]}',
    '"sequences[0].configuration.seed" must be a whole',
  ],
  ['{"instruments": [', "game.sfx:1: this is not valid JSON"],
  ["[]", "game.sfx must be an object"],
])("%s is refused by name", (text, message) => {
  expect(() => packed(text)).toThrow(message);
});

test("music is prepared for a page, but not for a headless run", () => {
  const cartridge = packed(JSON.stringify({ sequences: [{ index: 0, configuration: { bpm: 6000 } }] }));
  expect(cartridge.sound.sequences[0].prepared).toBe(false);
  encodeCartridge(cartridge);
  expect(cartridge.sound.sequences[0].prepared).toBe(true);
});

test("every starting point is loud enough, and does not clip", () => {
  for (const piece of packed(writeBank(starterBank())).sound.effects.slice(0, 4)) {
    expect(peak(renderPiece(piece))).toBeGreaterThan(0.15);
    expect(peak(renderPiece(piece))).toBeLessThan(0.8);
  }
});
