// Light and translucency inside a palette. A colour table says what each colour that is drawn makes of each colour that
// is there already. Index 0 is transparent, so drawing it changes nothing.
import { lumaOf, type Palette } from "./palette.ts";
import { difference, tonesOf, toTone } from "./tones.ts";

/** An entry is at `(drawn << ROW_BITS) + under`. */
export const ROW_BITS = 8;
const FULL = 0xff;

/** Takes and gives palette indexes. */
type Rule = (drawn: number, under: number) => number;

function channel(rgb: number, shift: number): number {
  return (rgb >> shift) & FULL;
}

/** A rule that works on red, green and blue apart, and then takes the nearest colour. */
function byChannel(palette: Palette, mix: (shift: number, drawn: number, under: number) => number): Rule {
  const tones = tonesOf(palette);
  return (drawn, under) => {
    const mixed = (shift: number): number =>
      Math.min(Math.round(mix(shift, palette.rgb[drawn], palette.rgb[under])), FULL) << shift;
    const wanted = toTone(mixed(16) | mixed(8) | mixed(0));
    // Where two are as near, what is there stays.
    let best = under || drawn;
    let least = difference(tones[best], wanted);
    for (let other = 1; other < tones.length && least > 0; other++) {
      const error = difference(tones[other], wanted);
      if (error >= least) continue;
      least = error;
      best = other;
    }
    return best;
  };
}

/** The rule that moves `under` toward `drawn` by a share from 0 to 1. */
export function mixing(palette: Palette, share: number): Rule {
  return byChannel(palette, (at, drawn, under) => channel(under, at) * (1 - share) + channel(drawn, at) * share);
}

/** A palette's white and black are seldom pure, and yet must be what shade and light leave alone. */
const READY = {
  shade(palette: Palette): Rule {
    const white = palette.rgb[palette.white];
    return byChannel(
      palette,
      (at, drawn, under) => channel(under, at) * Math.min((channel(drawn, at) + 1) / (channel(white, at) + 1), 1),
    );
  },
  light(palette: Palette): Rule {
    const black = palette.rgb[palette.black];
    return byChannel(
      palette,
      (at, drawn, under) => channel(under, at) + Math.max(channel(drawn, at) - channel(black, at), 0),
    );
  },
  tint: (palette: Palette): Rule =>
    byChannel(palette, (at, drawn, under) => ((channel(drawn, at) + 1) * lumaOf(under)) / (lumaOf(drawn) + 1)),
  half: (palette: Palette): Rule => mixing(palette, 0.5),
  brighter:
    ({ rgb }: Palette): Rule =>
    (drawn, under) =>
      lumaOf(rgb[drawn]) > lumaOf(rgb[under]) ? drawn : under,
};

export type ReadyTable = keyof typeof READY;
export const READY_TABLES = Object.keys(READY) as ReadyTable[];

export class ColorTable {
  /** For the palette that `fit` was last given. */
  entries = new Uint8Array(0);
  private palette?: Palette;

  /** A game's own table has a row of results for each colour drawn, from 1, with a column for each under it, from 0. */
  constructor(readonly source: ReadyTable | Uint8Array) {}

  /** Works the entries out, unless it has for this palette. Gives about how many steps that took. */
  fit(palette: Palette): number {
    if (palette === this.palette) return 0;
    const { source } = this;
    const { size } = palette;
    const rule = typeof source === "string" ? READY[source](palette) : ownRule(source, size);
    this.palette = palette;
    this.entries = new Uint8Array(size << ROW_BITS);
    for (let drawn = 0; drawn < size; drawn++) {
      for (let under = 0; under < size; under++) {
        this.entries[(drawn << ROW_BITS) + under] = drawn === 0 ? under : rule(drawn, under);
      }
    }
    return size * size * (typeof source === "string" ? size : 1);
  }
}

/** A save may have changed the palette's size since the table was made. Colours that it does not know are drawn plain. */
function ownRule(results: Uint8Array, paletteSize: number): Rule {
  const columns = Math.ceil(Math.sqrt(results.length));
  return (drawn, under) => {
    const result = under < columns ? results[(drawn - 1) * columns + under] : undefined;
    return result !== undefined && result < paletteSize ? result : drawn;
  };
}

/** Four pixels at once. */
export function blendWord(entries: Uint8Array, drawn: number, under: number): number {
  return (
    entries[((drawn & 0xff) << ROW_BITS) | (under & 0xff)] |
    (entries[(drawn & 0xff00) | ((under >> 8) & 0xff)] << 8) |
    (entries[((drawn >> 8) & 0xff00) | ((under >> 16) & 0xff)] << 16) |
    (entries[((drawn >> 16) & 0xff00) | (under >>> 24)] << 24)
  );
}
