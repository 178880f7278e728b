import type { Instrument } from "../../../cartridge/sound/bank.ts";
import { NOISE_STATE_SIZE } from "./noise.ts";
import type { Oscillator } from "./oscillator.ts";
import { CLOSING_SAMPLES } from "./signal.ts";
import { Tone } from "./tone.ts";

/** A note that sounds until it is released, like a key held down. */
export class HeldNote {
  private tone: Tone;
  private age = 0;
  /** The age at which the release starts. */
  private releaseStart = Number.POSITIVE_INFINITY;
  private readonly noiseState = new Float64Array(NOISE_STATE_SIZE);

  constructor(
    readonly name: string,
    readonly slot: number,
    private readonly frequency: number,
    instrument: Instrument,
    private readonly oscillator: Oscillator,
  ) {
    this.tone = this.admit(instrument);
    oscillator.noise.restart();
    oscillator.noise.store(this.noiseState, 0);
  }

  get ended(): boolean {
    return !(this.age <= this.releaseStart + this.tone.release);
  }

  follow(instrument: Instrument): void {
    this.tone = this.admit(instrument);
  }

  /** The attack and the decay finish first. */
  release(): void {
    this.releaseStart = Math.min(this.releaseStart, Math.max(this.age, this.tone.attack + this.tone.decay + 1));
  }

  add(out: Float64Array, count: number): void {
    const { oscillator, tone, releaseStart } = this;
    const { attack, decay, sustain, release } = tone;
    oscillator.noise.load(this.noiseState, 0);
    oscillator.pitch = this.frequency;
    oscillator.run(tone, this.age, count);
    oscillator.noise.store(this.noiseState, 0);
    const releaseLength = Math.max(CLOSING_SAMPLES, release);
    for (let i = 0, age = this.age; i < count && age <= releaseStart + release; i++, age++) {
      let level = sustain;
      if (age >= releaseStart) {
        const left = 1 - (age - releaseStart) / releaseLength;
        level *= left * left;
      } else if (age <= attack) {
        const risen = attack === 0 ? 1 : age / attack;
        level = risen * risen;
      } else if (age <= attack + decay) {
        const left = 1 - (age - attack) / decay;
        level += (1 - sustain) * left * left;
      }
      out[i] += oscillator.samples[i] * level;
    }
    this.age += count;
  }

  private admit(instrument: Instrument): Tone {
    const tone = new Tone(instrument, true);
    this.oscillator.admit(tone);
    return tone;
  }
}
