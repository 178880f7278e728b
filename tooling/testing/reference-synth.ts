// The synth's formulas at their plainest: a sample at a time, with no tables, blocks or streaming. Tests hold the real
// synth to this.

import { type Instrument, type Note, SWEEP } from "../../engine/cartridge/sound/bank.ts";
import { pitchOf, semitoneOf } from "../../engine/devices/sound/notes.ts";
import { Xorwow } from "../../engine/math/xorwow.ts";

const R = 44_100;
const TAU = 6.2831855;

export function soft(x: number): number {
  const z = Math.min(Math.max(1.5 * x, -3), 3);
  return (z * (27 + z * z)) / (27 + 9 * z * z);
}

class Waves {
  private readonly random = new Xorwow(42);
  private x = 0;
  private y = 0;

  constructor(
    private readonly instrument: Instrument,
    private readonly held: boolean,
  ) {}

  partials(pitch: number, t: number): number {
    let sum = 0;
    let total = 0;
    for (const [k, weight] of this.instrument.harmonics.map(Math.fround).entries()) {
      total += weight;
      if (weight === 0 && !this.held) continue;
      let f = (k + 1) * pitch;
      for (const m of this.instrument.modulations.filter(({ active }) => active)) {
        f +=
          m.type === SWEEP ? t * m.sweep * (2 * m.acceleration - 1) : m.depth * Math.sin(TAU * m.vibratoFrequency * t);
      }
      sum += weight * this.wave(f, t);
    }
    return sum / Math.max(1, total);
  }

  private wave(f: number, t: number): number {
    const { wave, dutyCycle: d } = this.instrument;
    const p = (f * t) % 1;
    if (wave === "SINE") return Math.sin(TAU * f * t);
    if (wave === "SQUARE") return Math.sin(TAU * f * t) > 0 ? 1 : -1;
    if (wave === "TRIANGLE") return p < 0.5 ? 4 * p - 1 : 3 - 4 * p;
    if (wave === "SAW_TOOTH") return 2 * p - 1;
    if (wave === "PULSE") return p < d ? 2 - 2 * d : -2 * d;
    if (wave === "DRUM") return Math.min(Math.max(this.drum(f, t), -1), 1);
    const a = 1 - Math.exp((-TAU * Math.max(1, f)) / R);
    const next = a * this.white() + (1 - a) * this.x;
    this.y = 0.997 * (this.y + next - this.x);
    this.x = next;
    return this.y;
  }

  private drum(f: number, t: number): number {
    const S = (g: number): number => Math.sin(TAU * g * t);
    const E = (k: number): number => Math.exp(-k * t);
    const kind = f <= 0 ? 0 : ((Math.round(12 * Math.log2(f / 16.3516)) % 12) + 12) % 12;
    if (kind <= 1) return S(50 + 100 * E(40)) * E(15) + 0.8 * E(200);
    if (kind <= 3) return 0.3 * S(180) * E(20) + 0.7 * this.white() * E(15);
    if (kind <= 6) return (0.6 * S(3527) * S(4735) + 0.4 * this.white()) * E(kind === 4 ? 60 : 8);
    if (kind <= 8) return (0.1 * (S(4200) + S(5386) + S(3750)) + 0.7 * this.white()) * E(3);
    return kind <= 10 ? S(120 + 80 * E(25)) * E(10) : S(80 + 70 * E(20)) * E(8);
  }

  private white(): number {
    return 2 * this.random.unit() - 1;
  }
}

export function referenceNotes(
  instrument: Instrument,
  notes: readonly Note[],
  tempo: number,
  volume: number,
): number[] {
  const waves = new Waves(instrument, false);
  const { tremolo } = instrument;
  const r = Math.max(instrument.release, 0.002);
  const A = Math.max(1, instrument.attack * R);
  const D = Math.max(1, instrument.decay * R);
  const s = Math.min(Math.max(instrument.sustain, 0), 1);
  const out: number[] = [];
  for (const note of notes) {
    const start = Math.round(note.beat * (60 / tempo) * R);
    const N = Math.round((note.duration * (60 / tempo) + r) * R);
    const K = N - r * R;
    while (out.length < start + N) out.push(0);
    for (let i = 0; i < N && note.note; i++) {
      const decayed = i < A + D ? s + (1 - s) * (1 - (i - A) / D) ** 2 : s;
      const envelope = i >= K ? s * (1 - (i - K) / (r * R)) ** 2 : i < A ? (i / A) ** 2 : decayed;
      const wobble = tremolo.active ? 1 - (tremolo.depth * (1 - Math.sin((TAU * tremolo.frequency * i) / R))) / 2 : 1;
      const gain = envelope * wobble * note.volume * volume * 0.5 * Math.min(1, (N - i) / 88);
      const sample = waves.partials(pitchOf(semitoneOf(note.note)), i / R) * gain;
      if (i < N - 1) out[start + i] += sample;
    }
  }
  return out;
}

/** A held note that is stopped at sample `stop`, before the output's gain. */
export function referenceHeld(instrument: Instrument, name: string, stop: number): number[] {
  const waves = new Waves(instrument, true);
  const [A, D, release] = [instrument.attack, instrument.decay, instrument.release].map((time) => Math.floor(time * R));
  const s = instrument.sustain;
  const K = Math.max(stop, A + D + 1);
  return Array.from({ length: K + release + 1 }, (_, i) => {
    const decayed = i <= A + D ? s + (1 - s) * (1 - (i - A) / D) ** 2 : s;
    const held = i <= A ? (A === 0 ? 1 : (i / A) ** 2) : decayed;
    const envelope = i >= K ? s * (1 - (i - K) / Math.max(88, release)) ** 2 : held;
    return waves.partials(pitchOf(semitoneOf(name)), i / R) * envelope;
  });
}
