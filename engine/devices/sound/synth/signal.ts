// Small functions that the sample loops share. They are short enough for the JIT to inline, which matters: a fraction
// that is passed to, or returned by, a real call is allocated.

/** Samples computed at a time: what an AudioWorklet asks for. */
export const BLOCK = 128;
/** Samples over which a note's end is faded, against a click. */
export const CLOSING_SAMPLES = 88;
/** 2π as Tiny has it. The exact value would move some edges of a square wave by a sample. */
export const TAU = 6.2831855;
export const TURNS_PER_CYCLE = TAU / (2 * Math.PI);

/** With straight lines between this many points, a sine is within 3e-7: a hundredth of a 16-bit step. */
const SINE_POINTS = 4096;
const SINE = Float64Array.from({ length: SINE_POINTS + 1 }, (_, i) => Math.sin((2 * Math.PI * i) / SINE_POINTS));

/** sin(TAU · cycles), several times faster than Math.sin. */
export function sine(cycles: number): number {
  const turns = cycles * TURNS_PER_CYCLE;
  const place = (turns - Math.floor(turns)) * SINE_POINTS;
  const below = place | 0;
  const point = below & (SINE_POINTS - 1);
  return SINE[point] + (SINE[point + 1] - SINE[point]) * (place - below);
}

/** Rounds off the peaks of the first `count` samples, so that they stay within ±1. The curve is a rational tanh. */
export function soften(samples: Float64Array, count: number): void {
  for (let i = 0; i < count; i++) {
    const z = Math.min(Math.max(1.5 * samples[i], -3), 3);
    samples[i] = (z * (27 + z * z)) / (27 + 9 * z * z);
  }
}
