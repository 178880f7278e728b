// One MIDI channel: the notes that it plays, and how its controllers shape them as time goes on.
import { OCTAVE } from "../../../../engine/devices/sound/notes.ts";
import type { Omissions } from "../../omissions.ts";
import { Status } from "./file.ts";

export const MAX_VALUE = 127;
export const CENTRE = 64;
/** The middle of a value of 14 bits. */
export const WIDE_CENTRE = 8192;
const PERCUSSION_CHANNEL = 9;
const DEFAULT_VOLUME = 100;
const SOFT_PEDAL_LEVEL = 0.7;

const Control = {
  bank: 0,
  modulation: 1,
  data: 6,
  volume: 7,
  pan: 10,
  expression: 11,
  bankVariation: 32,
  fineData: 38,
  pedal: 64,
  sostenuto: 66,
  softPedal: 67,
  ownParameterLow: 98,
  ownParameterHigh: 99,
  parameterLow: 100,
  parameterHigh: 101,
  soundOff: 120,
  reset: 121,
  /** This and all above it let go of every key. */
  notesOff: 123,
  mono: 126,
  poly: 127,
};
/** The registered parameters that are followed, and the numbers that stand for none and for a maker's own. */
const Parameter = { bendRange: 0, fineTuning: 1, coarseTuning: 2, modulationRange: 5, none: 0x3fff, own: -1 };
/** General MIDI 2's banks for drums and for melody, and XG's for drums. */
const Bank = { drums: 120, melody: 121, xgDrums: 127 };

/** Controllers that the synth has nothing for: what they are, and the value at which they do nothing. */
const UNPLAYED: [feature: string, controllers: number[], rest: number][] = [
  ["portamento", [65, 84], 0],
  ["balance", [8], CENTRE],
  ["filter and envelope controllers", [71, 72, 73, 74, 75, 76, 77, 78], CENTRE],
  ["reverb", [91], 0],
  ["chorus and other effects", [92, 93, 94, 95], 0],
  ["loop points", [111, 116, 117], -1],
];

export interface MidiNote {
  program: number;
  drum: boolean;
  key: number;
  /** Semitones off the key, from a tuning of the scale. */
  detune: number;
  start: number;
  end: number;
  /** From 0 to 1. */
  velocity: number;
}

/** How a channel sounds from `time` on. */
export interface Controls {
  time: number;
  /** From 0 to 1. */
  level: number;
  /** From -1, left, to 1, right. */
  pan: number;
  /** Both in semitones. */
  bend: number;
  vibrato: number;
}

/** What system messages set for every channel. */
export class Master {
  level = 1;
  /** Semitones. */
  fineTuning = 0;
  coarseTuning = 0;
  xg = false;
}

/** All that a reset of the whole synth puts back. */
class Settings {
  program = 0;
  bank = 0;
  mono = false;
  readonly controllers = new Map([
    [Control.volume, DEFAULT_VOLUME],
    [Control.pan, CENTRE],
    [Control.expression, MAX_VALUE],
  ]);
  /** From -1 to 1. */
  wheel = 0;
  parameter = Parameter.none;
  /** The coarse and the fine value of each. */
  readonly parameters: Record<number, [number, number]> = {
    [Parameter.bendRange]: [2, 0],
    [Parameter.fineTuning]: [CENTRE, 0],
    [Parameter.coarseTuning]: [CENTRE, 0],
    [Parameter.modulationRange]: [0, CENTRE],
  };
  /** Semitones for each note of the octave. */
  scale: number[] = [];

  constructor(public drums: boolean) {}
}

export class Channel {
  readonly notes: MidiNote[] = [];
  /** In order of time, the first at 0. */
  readonly controls: Controls[] = [];
  settings: Settings;
  /** By key, oldest first: files often strike a key again before they let it go. */
  private readonly down = new Map<number, MidiNote[]>();
  /** Let go, but held by a pedal. */
  private sustained: MidiNote[] = [];
  /** Those that were down when the sostenuto pedal went down. */
  private caught = new Set<MidiNote>();

  constructor(
    private readonly number: number,
    private readonly master: Master,
    private readonly omissions: Omissions,
  ) {
    this.settings = new Settings(number === PERCUSSION_CHANNEL);
    this.record(0);
  }

  reset(): void {
    this.settings = new Settings(this.number === PERCUSSION_CHANNEL);
  }

  /** `kind` is a status without its channel. */
  hear(kind: number, data: Uint8Array, time: number): void {
    const [first, second] = [data[0] & MAX_VALUE, data[1] & MAX_VALUE];
    if (kind === Status.noteOn && second > 0) this.strike(first, second, time);
    else if (kind <= Status.noteOn) this.lift(this.down.get(first)?.splice(0, 1) ?? [], time);
    else if (kind === Status.program) this.choose(first);
    else if (kind === Status.controller) this.control(first, second, time);
    else if (kind === Status.bend) this.settings.wheel = wideValue(second, first) / WIDE_CENTRE - 1;
    else if ((kind === Status.keyPressure ? second : first) > 0) this.omissions.add("aftertouch");
    if (kind === Status.controller || kind === Status.bend) this.record(time);
  }

  /** Notes down how the channel now sounds, if that is news. */
  record(time: number): void {
    const { master, controls } = this;
    const { parameters, wheel, drums } = this.settings;
    const [semitones, cents] = parameters[Parameter.bendRange];
    const tuning =
      wideValue(...parameters[Parameter.fineTuning]) / WIDE_CENTRE - 1 + parameters[Parameter.coarseTuning][0] - CENTRE;
    const modulationRange = wideValue(...parameters[Parameter.modulationRange]) / (MAX_VALUE + 1);
    const now = {
      time,
      level: (master.level * this.value(Control.volume) * this.value(Control.expression)) / MAX_VALUE ** 2,
      pan: Math.max((this.value(Control.pan) - CENTRE) / (MAX_VALUE - CENTRE), -1),
      bend: wheel * (semitones + cents / 100) + (drums ? 0 : tuning + master.fineTuning + master.coarseTuning),
      vibrato: (modulationRange * this.value(Control.modulation)) / MAX_VALUE,
    };
    if (controls.at(-1)?.time === time) controls.pop();
    const last = controls.at(-1);
    if (last?.level !== now.level || last.pan !== now.pan || last.bend !== now.bend || last.vibrato !== now.vibrato) {
      controls.push(now);
    }
  }

  private value(controller: number): number {
    return this.settings.controllers.get(controller) ?? 0;
  }

  private isDown(pedal: number): boolean {
    return this.value(pedal) >= CENTRE;
  }

  private strike(key: number, strength: number, time: number): void {
    const { program, drums, scale, mono } = this.settings;
    if (mono) this.cut(time);
    const velocity = (strength / MAX_VALUE) * (this.isDown(Control.softPedal) ? SOFT_PEDAL_LEVEL : 1);
    const detune = scale[key % OCTAVE] ?? 0;
    const note = { program, drum: drums, key, detune, start: time, end: Number.POSITIVE_INFINITY, velocity };
    this.notes.push(note);
    const struck = this.down.get(key);
    if (struck) struck.push(note);
    else this.down.set(key, [note]);
  }

  /** A bank takes effect at the next program. */
  private choose(program: number): void {
    const { settings } = this;
    const { bank } = settings;
    settings.program = program;
    if (bank === Bank.drums || (bank === Bank.xgDrums && this.master.xg)) settings.drums = true;
    else if (bank === Bank.melody) settings.drums = false;
    const variation = bank === Bank.melody ? this.value(Control.bankVariation) : bank;
    if (settings.drums ? program !== 0 : variation !== 0) this.omissions.add("instruments beyond General MIDI's own");
  }

  private control(controller: number, value: number, time: number): void {
    const { settings } = this;
    if (controller === Control.sostenuto && value >= CENTRE !== this.isDown(controller)) {
      this.caught = new Set(value >= CENTRE ? [...this.down.values()].flat() : []);
    }
    settings.controllers.set(controller, value);
    if (controller === Control.bank) settings.bank = value;
    else if (controller === Control.data || controller === Control.fineData) this.setParameter(controller, value);
    else if (controller === Control.parameterHigh || controller === Control.parameterLow) {
      settings.parameter = wideValue(this.value(Control.parameterHigh), this.value(Control.parameterLow));
    } else if (controller === Control.ownParameterHigh || controller === Control.ownParameterLow) {
      settings.parameter = Parameter.own;
    } else if (controller === Control.soundOff) this.cut(time);
    else if (controller === Control.reset) this.resetControllers();
    else if (controller >= Control.notesOff) this.lift(this.takeKeys(), time);
    if (controller === Control.mono || controller === Control.poly) settings.mono = controller === Control.mono;
    if ([Control.pedal, Control.sostenuto, Control.reset].includes(controller)) {
      this.lift(this.sustained.splice(0), time);
    }
    const unplayed = UNPLAYED.find(([, controllers, rest]) => controllers.includes(controller) && value !== rest);
    if (unplayed) this.omissions.add(unplayed[0]);
  }

  private setParameter(controller: number, value: number): void {
    const { parameters, parameter } = this.settings;
    const old = parameters[parameter];
    if (old) parameters[parameter] = controller === Control.data ? [value, 0] : [old[0], value];
    else if (parameter !== Parameter.none) this.omissions.add("parameters for a particular synthesiser");
  }

  /** As General MIDI has it, volume, pan and the parameters stay. */
  private resetControllers(): void {
    const { settings } = this;
    for (const controller of [Control.modulation, Control.pedal, Control.sostenuto, Control.softPedal]) {
      settings.controllers.delete(controller);
    }
    settings.controllers.set(Control.expression, MAX_VALUE);
    settings.wheel = 0;
    settings.parameter = Parameter.none;
    this.caught.clear();
  }

  private takeKeys(): MidiNote[] {
    const notes = [...this.down.values()].flat();
    this.down.clear();
    return notes;
  }

  /** Ends every note, whatever the pedals say. */
  private cut(time: number): void {
    for (const note of [...this.takeKeys(), ...this.sustained.splice(0)]) note.end = time;
  }

  private lift(notes: MidiNote[], time: number): void {
    for (const note of notes) {
      if (this.isDown(Control.pedal) || this.caught.has(note)) this.sustained.push(note);
      else note.end = time;
    }
  }
}

export function wideValue(high: number, low: number): number {
  return high * (MAX_VALUE + 1) + low;
}
