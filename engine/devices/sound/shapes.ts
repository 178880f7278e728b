// Whether JSON from a saved state is a bank or a source that this device can work with. States come from the network,
// and the packer's own reader is too large for a page. Keys that Mote does not know pass, as they do in a file.
import { type Bank, INSTRUMENT_SLOTS, SWEEP, VIBRATO, WAVES } from "../../cartridge/sound/bank.ts";
import { SEMITONES } from "./notes.ts";
import type { Source } from "./source.ts";

type Test = (value: unknown) => boolean;

/** Each harmonic and each modulation is worked out for every sample of a note. */
const MOST_PER_INSTRUMENT = 256;

const number: Test = (value) => typeof value === "number";
const whole: Test = Number.isInteger;
const text: Test = (value) => typeof value === "string";
const is =
  (...values: unknown[]): Test =>
  (value) =>
    values.includes(value);
const either =
  (...tests: Test[]): Test =>
  (value) =>
    tests.some((test) => test(value));
const orNone = (test: Test): Test => either(is(null, undefined), test);

function listOf(test: Test, most = Number.POSITIVE_INFINITY): Test {
  return (value) => Array.isArray(value) && value.length <= most && value.every(test);
}

/** An object whose `numbers` are numbers, and whose other listed keys pass their tests. */
function object(numbers: string[], others: Record<string, Test> = {}): Test {
  const tests = [...numbers.map((key) => [key, number] as const), ...Object.entries(others)];
  return (value) =>
    value instanceof Object && tests.every(([key, test]) => test((value as Record<string, unknown>)[key]));
}

const ENVELOPE = ["attack", "decay", "sustain", "release", "dutyCycle"];
const flag = is(true, false);
const name = either(is(null), text);
const sweep = object(["sweep", "acceleration"], { type: is(SWEEP), active: flag });
const vibrato = object(["vibratoFrequency", "depth"], { type: is(VIBRATO), active: flag });
const modulations: Test = (value) =>
  listOf(either(sweep, vibrato), MOST_PER_INSTRUMENT)(value) &&
  [sweep, vibrato].every((kind) => (value as unknown[]).some(kind));
const instrument = object(["index", ...ENVELOPE], {
  name,
  wave: is(...WAVES),
  harmonics: listOf(number, MOST_PER_INSTRUMENT),
  modulations,
  tremolo: object(["frequency", "depth"]),
});
const instruments = listOf(either(is(null), instrument), INSTRUMENT_SLOTS);
const beats = listOf(object(["beat", "duration", "volume"], { note: is(null, ...SEMITONES.keys()) }));
const effect = object(["index", "tempo", "volume"], { name, instrumentIndex: whole, beats });
const sequence = object(["index", "tempo"], {
  name,
  tracks: listOf(object(["index", "volume"], { instrumentIndex: whole, mute: flag, beats })),
  configuration: either(is(null), object([])),
  mote: orNone(object(["beats"])),
});

export const isBank = object([], { instruments, musicalBars: listOf(effect), sequences: listOf(sequence) }) as (
  value: unknown,
) => value is Bank;

const SOURCES: Record<Source["kind"], Record<string, Test>> = {
  effects: { index: whole },
  sequences: { index: whole },
  songs: { path: text },
  beep: { beep: object([...ENVELOPE, "frequency", "duration", "sweep"], { wave: is(...WAVES) }) },
  effect: { effect, instruments },
  sequence: { sequence, instruments },
};

export const isSource = either(
  ...Object.entries(SOURCES).map(([kind, keys]) => object([], { kind: is(kind), ...keys })),
) as (value: unknown) => value is Source;

export const isInstrument: Test = instrument;
