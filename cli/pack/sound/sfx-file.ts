// Reads a .sfx file. Tiny leaves out every field that has its default, so the defaults here are part of the format.
import { visit } from "jsonc-parser";
import * as z from "zod/mini";
import {
  type Bank,
  DEFAULT_TEMPO,
  emptySlot,
  INSTRUMENT_SLOTS,
  type Instrument,
  isEmptySlot,
  type Note,
  newInstrument,
  newSequence,
  newSweep,
  newVibrato,
  type Sequence,
  SWEEP,
  TRACK_SLOTS,
  VIBRATO,
  WAVES,
} from "../../../engine/cartridge/sound/bank.ts";
import { DEFAULT_CONFIGURATION, generateMusic } from "../../../engine/devices/sound/generator.ts";
import { SEMITONES } from "../../../engine/devices/sound/notes.ts";
import { stockBank } from "../../../engine/devices/sound/stock.ts";
import { checkJson, orElse, parseJson } from "../json.ts";

const NOTE_NAME = 'a note name such as "C4", "Fs2" or "Bb5", or null';
const SEED = "a whole number of 64 bits";

const number = (fallback: number): z.ZodMiniType<number> => orElse(z.number(), fallback);
const integer = (fallback: number): z.ZodMiniType<number> => orElse(z.int(), fallback);
const text = (fallback: string): z.ZodMiniType<string> => orElse(z.string(), fallback);
const off = (): z.ZodMiniType<boolean> => orElse(z.boolean(), false);
const name = (): z.ZodMiniType<string | null | undefined> => z.nullish(z.string());

function instrumentSchema(): z.ZodMiniType<Instrument> {
  const plain = newInstrument(0);
  const modulation = z.discriminatedUnion(
    "type",
    [
      z.looseObject({ type: z.literal(SWEEP), sweep: z.number(), acceleration: z.number(), active: off() }),
      z.looseObject({ type: z.literal(VIBRATO), vibratoFrequency: z.number(), depth: z.number(), active: off() }),
    ],
    `"${SWEEP}" or "${VIBRATO}"`,
  );
  const given = z.looseObject({
    index: z.int(),
    name: name(),
    wave: orElse(z.enum(WAVES), plain.wave),
    attack: number(plain.attack),
    decay: number(plain.decay),
    sustain: number(plain.sustain),
    release: number(plain.release),
    harmonics: z.nullish(z.array(z.number())),
    modulations: z.nullish(z.array(modulation)),
    dutyCycle: number(plain.dutyCycle),
    tremolo: z.nullish(z.looseObject({ frequency: number(0), depth: number(0), active: off() })),
  });
  const complete = (read: z.infer<typeof given>): Instrument => {
    const { name, harmonics, tremolo } = newInstrument(read.index);
    const modulations: Instrument["modulations"] = read.modulations ?? [];
    if (!modulations.some(({ type }) => type === SWEEP)) modulations.unshift(newSweep());
    if (!modulations.some(({ type }) => type === VIBRATO)) modulations.push(newVibrato());
    const filled = { harmonics: read.harmonics ?? harmonics, tremolo: read.tremolo ?? tremolo, modulations };
    return { ...read, ...filled, name: read.name === undefined ? name : read.name };
  };
  return z.pipe(given, z.transform(complete));
}

function configurationSchema(): z.ZodMiniType<Sequence["configuration"] | undefined> {
  const is64Bits = (digits: string): boolean =>
    /^-?\d+$/.test(digits) && BigInt.asIntN(64, BigInt(digits)) === BigInt(digits);
  const setting = (key: string, fallback: number | string): z.ZodMiniType<number | string> => {
    if (key === "seed") return orElse(z.union([z.int(), z.string().check(z.refine(is64Bits, SEED))], SEED), fallback);
    if (typeof fallback === "string") return text(fallback);
    return key.endsWith("Volume") ? number(fallback) : integer(fallback);
  };
  const settings = Object.entries(DEFAULT_CONFIGURATION).map(([key, fallback]) => [key, setting(key, fallback)]);
  return z.nullish(z.looseObject(Object.fromEntries(settings))) as z.ZodMiniType<Sequence["configuration"] | undefined>;
}

function bankSchema(): z.ZodMiniType<Bank> {
  const note = z.looseObject({
    note: z.nullable(z.string(NOTE_NAME).check(z.refine((given) => SEMITONES.has(given), NOTE_NAME))),
    beat: z.number(),
    duration: z.number(),
    volume: z.number(),
    isRepeating: z.optional(z.boolean()),
    isOffNote: z.optional(z.boolean()),
  });
  const effect = z.looseObject({
    index: integer(1),
    name: name(),
    instrumentIndex: integer(-1),
    tempo: integer(DEFAULT_TEMPO),
    volume: number(1),
    beats: z.nullish(z.array(note)),
  });
  const track = z.looseObject({
    index: integer(0),
    instrumentIndex: z.int(),
    mute: off(),
    volume: number(1),
    beats: z.nullish(z.array(note)),
  });
  const sequence = z.looseObject({
    index: z.int(),
    name: name(),
    tempo: integer(DEFAULT_TEMPO),
    tracks: z.nullish(z.array(track)),
    configuration: configurationSchema(),
    nextConfiguration: z.pipe(
      configurationSchema(),
      z.transform((given) => given ?? undefined),
    ),
    mote: z.optional(z.looseObject({ beats: z.int().check(z.positive()) })),
  });
  const given = z.looseObject({
    instruments: z.nullish(z.array(z.nullable(instrumentSchema()))),
    musicalBars: z.nullish(z.array(effect)),
    sequences: z.nullish(z.array(sequence)),
  });
  const completeSequence = (read: z.infer<typeof sequence>): Sequence => {
    const tracks = read.tracks?.map((each) => ({ ...each, beats: fullSlots(each.beats ?? []) }));
    const { name = null, configuration = null } = read;
    const whole = { ...read, name, configuration, tracks: tracks ?? newSequence(read.index).tracks };
    if (configuration) generateMusic(whole, configuration);
    return whole;
  };
  const complete = (read: z.infer<typeof given>): Bank => {
    const stock = stockBank();
    const instruments = read.instruments ?? stock.instruments;
    const effects = read.musicalBars?.map((each) => ({
      ...each,
      name: each.name === undefined ? `SFX ${each.index}` : each.name,
      beats: each.beats ?? [],
    }));
    return {
      ...read,
      instruments: Array.from({ length: INSTRUMENT_SLOTS }, (_, slot) => instruments[slot] ?? null),
      musicalBars: effects ?? stock.musicalBars,
      sequences: read.sequences?.map(completeSequence) ?? stock.sequences,
    };
  };
  return z.pipe(given, z.transform(complete));
}

/** Tiny adds empty slots to a track each time that it is saved and loaded. */
function fullSlots(slots: Note[]): Note[] {
  const length = Math.max(TRACK_SLOTS, slots.findLastIndex((slot) => !isEmptySlot(slot)) + 1);
  return Array.from({ length }, (_, beat) => slots[beat] ?? emptySlot(beat));
}

/** Puts quotes round each seed that has more digits than a number can hold. */
function quoteLongSeeds(source: string): string {
  if (!/"seed"\s*:\s*-?\d{16}/.test(source)) return source;
  let quoted = "";
  let copied = 0;
  visit(source, {
    onLiteralValue(value, offset, length, _line, _column, path) {
      if (typeof value !== "number" || Number.isSafeInteger(value)) return;
      if (path().slice(-2).join() !== "configuration,seed") return;
      quoted += `${source.slice(copied, offset)}"${source.slice(offset, offset + length)}"`;
      copied = offset + length;
    },
  });
  return quoted + source.slice(copied);
}

/** Throws a `UserError` that names `file` and the key at fault. */
export function parseBank(source: string, file: string): Bank {
  return checkJson(parseJson(quoteLongSeeds(source), file), bankSchema(), file);
}
