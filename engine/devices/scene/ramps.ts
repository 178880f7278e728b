// Light and fog inside any palette. A ramp table gives, for each colour and each of a few steps, the palette entry
// that best stands for that colour darkened, or faded into the fog. Ordered dither blends one step with the next.
import type { Palette } from "../draw/palette.ts";
import { difference, type Tone, tonesOf, toTone } from "../draw/tones.ts";

/** With more, neighbouring steps would mostly be the same entry; with fewer, dither would cover every face. */
const RAMP_STEPS = 8;
/** A level counts sixteenths of a step, as the 4 x 4 dither does. Level 0 is the colour itself. */
export const LEVEL_BITS = 4;
export const LAST_LEVEL = RAMP_STEPS << LEVEL_BITS;
/** A table's entry is at `(step << COLOR_BITS) + color`. */
export const COLOR_BITS = 8;
/** Shade tends to a deep blue rather than to black, as pixel artists paint it. */
const NIGHT = 0x000818;
/** They also keep shade rich, so that red goes through crimson rather than brown. */
const SHADE_LINGERING = 0.7;

/** `lingering`, from 0 to 1, is how far the change of colour trails the change of brightness. */
function blend(from: Tone, to: Tone, share: number, lingering: number): Tone {
  const colorShare = share * (1 - lingering * (1 - share));
  return from.map((value, axis) => value + (to[axis] - value) * (axis === 0 ? share : colorShare)) as Tone;
}

/** Each step is the entry nearest to its share of the way, among those no further from the end than the last. */
function rampTable(palette: Palette, endColor: number, lingering: number): Uint8Array {
  const tones = tonesOf(palette);
  const end = toTone(endColor);
  const table = new Uint8Array((RAMP_STEPS + 1) << COLOR_BITS);
  for (let color = 1; color < palette.size; color++) {
    let best = color;
    table[color] = color;
    for (let step = 1; step <= RAMP_STEPS; step++) {
      const wanted = blend(tones[color], end, step / RAMP_STEPS, lingering);
      const gap = Math.abs(tones[best][0] - end[0]);
      let least = difference(tones[best], wanted);
      for (let other = 1; other < palette.size; other++) {
        const error = difference(tones[other], wanted);
        if (error >= least || Math.abs(tones[other][0] - end[0]) > gap) continue;
        least = error;
        best = other;
      }
      table[(step << COLOR_BITS) + color] = best;
    }
  }
  return table;
}

/** The tables of one palette. */
export class Ramps {
  readonly shades: Uint8Array;
  private readonly fogs: Uint8Array[] = [];

  constructor(readonly palette: Palette) {
    this.shades = rampTable(palette, NIGHT, SHADE_LINGERING);
  }

  /** Its last step is the fog's own index, even where the palette repeats that colour. */
  fog(color: number): Uint8Array {
    this.fogs[color] ??= rampTable(this.palette, this.palette.rgb[color], 0).fill(color, RAMP_STEPS << COLOR_BITS);
    return this.fogs[color];
  }
}
