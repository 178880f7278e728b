// A note's raw wave, before its envelope. But for noise, a sample depends only on its time within the note, so one
// oscillator serves every note and a sound can start anywhere. Work goes a block and a partial at a time, in loops
// with no decisions left in them. Fractions travel in fields and buffers, never as arguments, so nothing is allocated.
import { SAMPLE_RATE } from "../../../cartridge/sound/piece.ts";
import { addDrums, chooseDrum } from "./drums.ts";
import { Noise } from "./noise.ts";
import { BLOCK, sine, TAU, TURNS_PER_CYCLE } from "./signal.ts";
import type { Tone } from "./tone.ts";

/** How much of its last output the filter that removes noise's offset keeps. */
const CENTRING = 0.997;

export class Oscillator {
  /** Hz. Set it before `run`. */
  pitch = Number.NaN;
  readonly noise = new Noise();
  /** What `run` leaves: the wave, and each sample's time in seconds. */
  readonly samples = new Float64Array(BLOCK);
  readonly times = new Float64Array(BLOCK);
  /** For the noisy waves, a value for each partial of each sample. */
  drums = new Uint8Array(0);
  private frequencies = new Float64Array(0);
  /** Hz that the modulations add at each sample. */
  private readonly shifts = new Float64Array(BLOCK);

  /** Makes room for a tone. Call it once for each, ahead of `run`. */
  admit(tone: Tone): void {
    const size = BLOCK * tone.weights.length;
    if (!tone.noisy || size <= this.drums.length) return;
    this.drums = new Uint8Array(size);
    this.frequencies = new Float64Array(size);
    this.noise.reserve(size);
  }

  /** Computes `count` samples, at most a block, from sample `from` of a note. */
  run(tone: Tone, from: number, count: number): void {
    const { times } = this;
    for (let i = 0; i < count; i++) times[i] = (from + i) / SAMPLE_RATE;
    this.runAtTimes(tone, count);
  }

  /** As `run`, at the `times` that the caller has set. */
  runAtTimes(tone: Tone, count: number): void {
    const { samples, shifts } = this;
    for (let i = 0; i < count; i++) {
      samples[i] = 0;
      shifts[i] = 0;
    }
    if (tone.modulated) this.modulate(tone, count);
    if (tone.wave === "NOISE") this.addNoise(tone, count);
    else if (tone.wave === "DRUM") this.addDrums(tone, count);
    else for (let k = 0; k < tone.weights.length; k++) this.addPartial(tone, k, count);
  }

  private modulate({ sweeps, vibratos }: Tone, count: number): void {
    const { times, shifts } = this;
    for (let m = 0; m < sweeps.length; m++) {
      const { sweep, acceleration } = sweeps[m];
      for (let i = 0; i < count; i++) shifts[i] += times[i] * sweep * (2 * acceleration - 1);
    }
    for (let m = 0; m < vibratos.length; m++) {
      const { vibratoFrequency, depth } = vibratos[m];
      // Not the table: its error, times the depth, would move the edges of the sharp waves.
      for (let i = 0; i < count; i++) shifts[i] += depth * Math.sin(TAU * vibratoFrequency * times[i]);
    }
  }

  /** The phase is the momentary frequency times the time, as in Tiny, so a sweep is heard at twice its rate. */
  private addPartial(tone: Tone, k: number, count: number): void {
    const { samples, times, shifts } = this;
    const frequency = tone.multiples[k] * this.pitch;
    const weight = tone.weights[k];
    const duty = tone.dutyCycle;
    switch (tone.wave) {
      case "SINE":
        for (let i = 0; i < count; i++) samples[i] += weight * sine((frequency + shifts[i]) * times[i]);
        break;
      case "SQUARE":
        for (let i = 0; i < count; i++) {
          const turns = (frequency + shifts[i]) * times[i] * TURNS_PER_CYCLE;
          const phase = turns - Math.floor(turns);
          samples[i] += phase > 0 && phase < 0.5 ? weight : -weight;
        }
        break;
      case "TRIANGLE":
        for (let i = 0; i < count; i++) {
          const cycles = (frequency + shifts[i]) * times[i];
          samples[i] += weight * (1 - Math.abs(4 * (cycles - Math.trunc(cycles)) - 2));
        }
        break;
      case "SAW_TOOTH":
        for (let i = 0; i < count; i++) {
          const cycles = (frequency + shifts[i]) * times[i];
          samples[i] += weight * (2 * (cycles - Math.trunc(cycles)) - 1);
        }
        break;
      default:
        for (let i = 0; i < count; i++) {
          const cycles = (frequency + shifts[i]) * times[i];
          samples[i] += weight * (cycles - Math.trunc(cycles) < duty ? 2 - 2 * duty : -2 * duty);
        }
    }
  }

  /** White noise through a low-pass filter at each partial's frequency. The partials share the one filter. */
  private addNoise({ multiples, weights, modulated }: Tone, count: number): void {
    const { samples, shifts, noise, frequencies: openings } = this;
    const white = noise.draw(count * weights.length);
    let { lowPassed, centred } = noise;
    for (let i = 0, draw = 0; i < count; i++) {
      for (let k = 0; k < weights.length; k++) {
        if (i === 0 || modulated) {
          openings[k] = 1 - Math.exp((-TAU * Math.max(1, multiples[k] * this.pitch + shifts[i])) / SAMPLE_RATE);
        }
        const next = openings[k] * white[draw++] + (1 - openings[k]) * lowPassed;
        centred = CENTRING * (centred + next - lowPassed);
        lowPassed = next;
        samples[i] += weights[k] * centred;
      }
    }
    noise.lowPassed = lowPassed;
    noise.centred = centred;
  }

  private addDrums({ multiples, weights, modulated }: Tone, count: number): void {
    const { shifts, frequencies, drums } = this;
    const partials = weights.length;
    const varying = modulated ? count * partials : partials;
    let draws = 0;
    for (let at = 0; at < varying; at++) {
      frequencies[at] = multiples[at % partials] * this.pitch + shifts[(at / partials) | 0];
      if (chooseDrum(frequencies, drums, at)) draws += modulated ? 1 : count;
    }
    for (let at = varying; at < count * partials; at++) drums[at] = drums[at - partials];
    addDrums(this, weights, this.noise.draw(draws), count);
  }
}
