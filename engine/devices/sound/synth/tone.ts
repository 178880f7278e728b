import { type Instrument, isNoisy, SWEEP, type Sweep, type Vibrato, type Wave } from "../../../cartridge/sound/bank.ts";
import { releaseSeconds, SAMPLE_RATE } from "../../../cartridge/sound/piece.ts";
import { clamp } from "../../../math/clamp.ts";

/** An instrument, with what the sample loops need worked out once and in one fixed shape. */
export class Tone {
  readonly wave: Wave;
  readonly noisy: boolean;
  /** The partials that are computed: each one's multiple of the pitch, and its share of the sound. */
  readonly multiples: Float64Array;
  readonly weights: Float64Array;
  readonly sweeps: Pick<Sweep, "sweep" | "acceleration">[] = [];
  readonly vibratos: Pick<Vibrato, "vibratoFrequency" | "depth">[] = [];
  readonly modulated: boolean;
  // A field that starts out undefined is held boxed for good, and arithmetic that mixes it in then allocates.
  readonly dutyCycle: number = 0;
  readonly tremoloFrequency: number = 0;
  readonly tremoloDepth: number = 0;
  /** Attack, decay and release are in samples. */
  readonly attack: number = 0;
  readonly decay: number = 0;
  readonly sustain: number = 0;
  readonly release: number = 0;

  /** A held note differs from a written one in small ways, which are all here. */
  constructor(instrument: Instrument, held: boolean) {
    const { wave, tremolo, attack, decay, sustain, release } = instrument;
    this.wave = wave;
    this.noisy = isNoisy(wave);
    const harmonics = instrument.harmonics.map(Math.fround);
    const total = harmonics.reduce((sum, weight) => sum + weight, 0);
    // The silent partials of a held note still use up noise.
    const computed = [...harmonics.keys()].filter((k) => harmonics[k] !== 0 || (held && this.noisy));
    this.multiples = Float64Array.from(computed, (k) => k + 1);
    this.weights = Float64Array.from(computed, (k) => harmonics[k] / Math.max(1, total));
    for (const modulation of instrument.modulations.filter(({ active }) => active)) {
      if (modulation.type === SWEEP) {
        this.sweeps.push({ sweep: modulation.sweep, acceleration: modulation.acceleration });
      } else {
        this.vibratos.push({ vibratoFrequency: modulation.vibratoFrequency, depth: modulation.depth });
      }
    }
    this.modulated = this.sweeps.length + this.vibratos.length > 0;
    this.dutyCycle = instrument.dutyCycle;
    this.tremoloFrequency = tremolo.frequency;
    this.tremoloDepth = tremolo.active && !held ? tremolo.depth : 0;
    this.attack = held ? Math.floor(attack * SAMPLE_RATE) : Math.max(1, attack * SAMPLE_RATE);
    this.decay = held ? Math.floor(decay * SAMPLE_RATE) : Math.max(1, decay * SAMPLE_RATE);
    this.sustain = held ? sustain : clamp(sustain, 0, 1);
    this.release = held ? Math.floor(release * SAMPLE_RATE) : releaseSeconds(instrument) * SAMPLE_RATE;
  }
}
