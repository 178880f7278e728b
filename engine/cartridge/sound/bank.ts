// A game's sounds as the .sfx file holds them, with every default filled in. An object that was read from a file also
// carries the keys that Mote does not know, so that saving keeps them: change these objects, do not rebuild them.

export const WAVES = ["SINE", "SQUARE", "TRIANGLE", "SAW_TOOTH", "PULSE", "NOISE", "DRUM"] as const;
export type Wave = (typeof WAVES)[number];

export const SWEEP = "com.github.minigdx.tiny.sound.Sweep";
export const VIBRATO = "com.github.minigdx.tiny.sound.Vibrato";

export const INSTRUMENT_SLOTS = 16;
export const TRACK_COUNT = 4;
export const TRACK_SLOTS = 33;
/** Four bars of eight, which is what the generator composes. */
export const LOOP_BEATS = 32;
/** How many harmonics Lua and the editor reach. A file may hold any number. */
export const HARMONIC_COUNT = 7;
export const DEFAULT_TEMPO = 120;

export interface Sweep {
  type: typeof SWEEP;
  active: boolean;
  /** Hz a second. */
  sweep: number;
  /** 0 falls, 0.5 is flat, 1 rises. */
  acceleration: number;
}

export interface Vibrato {
  type: typeof VIBRATO;
  active: boolean;
  vibratoFrequency: number;
  /** In Hz. */
  depth: number;
}

export interface Tremolo {
  active: boolean;
  frequency: number;
  depth: number;
}

export interface Instrument {
  index: number;
  name: string | null;
  wave: Wave;
  /** Attack, decay and release are seconds; sustain is a level. */
  attack: number;
  decay: number;
  sustain: number;
  release: number;
  harmonics: number[];
  /** Holds a sweep and a vibrato at least. */
  modulations: (Sweep | Vibrato)[];
  dutyCycle: number;
  tremolo: Tremolo;
}

export interface Note {
  /** Null is a rest in an effect, and an empty slot in a track. */
  note: string | null;
  beat: number;
  duration: number;
  volume: number;
  isRepeating?: boolean;
  isOffNote?: boolean;
}

export interface Effect {
  index: number;
  name: string | null;
  instrumentIndex: number;
  tempo: number;
  volume: number;
  beats: Note[];
}

export interface Track {
  index: number;
  instrumentIndex: number;
  mute: boolean;
  volume: number;
  beats: Note[];
}

export interface MusicConfiguration {
  root: string;
  scaleName: string;
  progressionName: string;
  leadStyle: string;
  drumPattern: string;
  chordInstrument: number;
  bassInstrument: number;
  leadInstrument: number;
  drumInstrument: number;
  chordVolume: number;
  bassVolume: number;
  leadVolume: number;
  drumVolume: number;
  bpm: number;
  /** A 64-bit integer: its digits, where a number cannot hold it exactly. */
  seed: number | string;
}

export interface Sequence {
  index: number;
  name: string | null;
  tempo: number;
  tracks: Track[];
  configuration: MusicConfiguration | null;
  /** The generator's settings while it has no `configuration`: before it has composed, or after an edit by hand. */
  nextConfiguration?: MusicConfiguration;
  /**
   * Marks music made in Mote's editor: its loop is exactly `beats` long, each track is as loud as its volume says, and
   * the generator uses the whole drum kit. Without it, a sequence sounds as it does in Tiny, which ignores this key.
   */
  mote?: { beats: number };
}

export interface Bank {
  instruments: (Instrument | null)[];
  /** The effects. */
  musicalBars: Effect[];
  sequences: Sequence[];
}

export function newSweep(): Sweep {
  return { type: SWEEP, sweep: 440, acceleration: 1, active: false };
}

export function newVibrato(): Vibrato {
  return { type: VIBRATO, vibratoFrequency: 0, depth: 0, active: false };
}

export function newInstrument(index: number): Instrument {
  return {
    index,
    name: `Instrument ${index}`,
    wave: "SINE",
    attack: 0,
    decay: 0,
    sustain: 0,
    release: 0,
    harmonics: new Array(HARMONIC_COUNT).fill(0),
    modulations: [newSweep(), newVibrato()],
    dutyCycle: 0.5,
    tremolo: { frequency: 0, depth: 0, active: false },
  };
}

export function newEffect(index: number): Effect {
  return { index, name: `SFX ${index}`, instrumentIndex: 0, tempo: DEFAULT_TEMPO, volume: 1, beats: [] };
}

export function emptySlot(beat: number): Note {
  return { note: null, beat, duration: 1, volume: 1 };
}

export function isEmptySlot(slot: Note): boolean {
  return slot.note === null && !slot.isOffNote && !slot.isRepeating;
}

export function isEmptySequence({ tracks }: Sequence): boolean {
  return tracks.every(({ beats }) => beats.every(isEmptySlot));
}

export function newTrack(index: number): Track {
  const beats = Array.from({ length: TRACK_SLOTS }, (_, beat) => emptySlot(beat));
  return { index, instrumentIndex: 0, mute: false, volume: 1, beats };
}

export function newSequence(index: number): Sequence {
  const tracks = Array.from({ length: TRACK_COUNT }, (_, track) => newTrack(track));
  return { index, name: null, tempo: DEFAULT_TEMPO, tracks, configuration: null };
}

export function isNoisy(wave: Wave): boolean {
  return wave === "NOISE" || wave === "DRUM";
}

export function sweepOf(instrument: Instrument): Sweep {
  return instrument.modulations.find((modulation) => modulation.type === SWEEP) as Sweep;
}

export function vibratoOf(instrument: Instrument): Vibrato {
  return instrument.modulations.find((modulation) => modulation.type === VIBRATO) as Vibrato;
}

/** A copy of a bank, or of a part of one, that shares nothing with it. */
export function copyOf<T extends object>(original: T): T {
  return JSON.parse(JSON.stringify(original));
}

/** Whether two banks, or parts or pieces of them, hold the same. */
export function isSame<T>(a: T, b: T): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
