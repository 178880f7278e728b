import {
  NOTE_GAIN,
  NOTE_LENGTH,
  NOTE_PITCH,
  NOTE_SIZE,
  NOTE_START,
  type Part,
  SAMPLE_RATE,
} from "../../../cartridge/sound/piece.ts";
import { Automation } from "./automation.ts";
import { NOISE_STATE_SIZE } from "./noise.ts";
import type { Oscillator } from "./oscillator.ts";
import { CLOSING_SAMPLES, sine } from "./signal.ts";
import { Tone } from "./tone.ts";

const MASTER_GAIN = 0.5;

/** Plays the notes of one part, block after block. */
export class PartStream {
  readonly tone: Tone;
  readonly automation?: Automation;
  /** For each note under way, when it started on the automation's clock. */
  private readonly clockStarts: Float64Array;
  private readonly noteCount: number;
  /** For each note under way, where its noise has got to. */
  private readonly noiseStates: Float64Array;
  /** Notes before this one have ended, and notes from `unstarted` on have not been looked at. */
  private unfinished = 0;
  private unstarted = 0;

  constructor(
    readonly part: Part,
    private readonly oscillator: Oscillator,
  ) {
    this.tone = new Tone(part.instrument, false);
    this.noteCount = part.notes.length / NOTE_SIZE;
    this.noiseStates = new Float64Array(this.tone.noisy ? this.noteCount * NOISE_STATE_SIZE : 0);
    this.automation = part.automation && new Automation(part.automation);
    this.clockStarts = new Float64Array(part.automation ? this.noteCount : 0);
    oscillator.admit(this.tone);
  }

  rewind(): void {
    this.unfinished = 0;
    this.unstarted = 0;
    this.automation?.rewind();
  }

  /**
   * Adds `count` samples from `position` on to `out`, from `at`. Says how many notes sounded.
   * If any did, the caller applies the gains of `automation`.
   */
  add(out: Float64Array, at: number, position: number, count: number): number {
    const { notes } = this.part;
    const { oscillator, tone, automation } = this;
    let sounded = 0;
    for (let note = this.unfinished; note < this.noteCount; note++) {
      const start = notes[note * NOTE_SIZE + NOTE_START] | 0;
      if (start >= position + count) break;
      const from = Math.max(start, position);
      // A note's last sample is silent.
      const to = Math.min(start + (notes[note * NOTE_SIZE + NOTE_LENGTH] | 0) - 1, position + count);
      if (to <= from) {
        if (note === this.unfinished) this.unfinished++;
        continue;
      }
      if (tone.noisy) this.resumeNoise(note);
      oscillator.pitch = notes[note * NOTE_SIZE + NOTE_PITCH];
      if (automation) {
        if (sounded === 0) automation.advance(position, count);
        this.runBent(automation, note, from - position, from - start, to - from);
      } else oscillator.run(tone, from - start, to - from);
      this.unstarted = Math.max(this.unstarted, note + 1);
      if (tone.noisy) oscillator.noise.store(this.noiseStates, note);
      if (tone.tremoloDepth !== 0) this.applyTremolo(to - from);
      this.addShaped(out, at + from - position, note, from - start, to - from);
      sounded++;
    }
    return sounded;
  }

  private resumeNoise(note: number): void {
    const { noise } = this.oscillator;
    if (note < this.unstarted) noise.load(this.noiseStates, note);
    else if (this.part.noiseStates.length > 0) noise.load(this.part.noiseStates, note);
    else noise.restart();
  }

  /** `at` is the place in the automation's block where the note is `age` samples old. */
  private runBent({ clock }: Automation, note: number, at: number, age: number, count: number): void {
    const { oscillator, clockStarts } = this;
    if (note >= this.unstarted) clockStarts[note] = clock[at] - age / SAMPLE_RATE;
    for (let i = 0; i < count; i++) oscillator.times[i] = clock[at + i] - clockStarts[note];
    oscillator.runAtTimes(this.tone, count);
  }

  private applyTremolo(count: number): void {
    const { samples, times } = this.oscillator;
    const { tremoloDepth, tremoloFrequency } = this.tone;
    for (let i = 0; i < count; i++) samples[i] *= 1 - (tremoloDepth * (1 - sine(tremoloFrequency * times[i]))) / 2;
  }

  /** The envelope. A release always starts from the sustain level, even when it interrupts the attack. */
  private addShaped(out: Float64Array, at: number, note: number, from: number, count: number): void {
    const { samples } = this.oscillator;
    const { attack, decay, sustain, release } = this.tone;
    const length = this.part.notes[note * NOTE_SIZE + NOTE_LENGTH];
    const gain = this.part.notes[note * NOTE_SIZE + NOTE_GAIN] * this.part.gain * MASTER_GAIN;
    const releaseStart = length - release;
    // Most of most notes. The release is never shorter than the closing fade.
    if (from >= attack + decay && from + count <= releaseStart) {
      for (let i = 0; i < count; i++) out[at + i] += samples[i] * sustain * gain;
      return;
    }
    for (let i = 0; i < count; i++) {
      const age = from + i;
      let level = sustain;
      if (age >= releaseStart) {
        const left = 1 - (age - releaseStart) / release;
        level *= left * left;
      } else if (age < attack) {
        const risen = age / attack;
        level = risen * risen;
      } else if (age < attack + decay) {
        const left = 1 - (age - attack) / decay;
        level += (1 - sustain) * left * left;
      }
      if (length - age < CLOSING_SAMPLES) level *= (length - age) / CLOSING_SAMPLES;
      out[at + i] += samples[i] * level * gain;
    }
  }
}
