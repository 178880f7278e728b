// Aseprite's blend modes: those of the W3C's Compositing and Blending, and three more. Channels are whole numbers from
// 0 to 255, rounded at the steps where Aseprite rounds, so that a picture has the very colours that its artist saw.
import { OPAQUE as FULL } from "../../../engine/devices/draw/palette.ts";

type Color = number[];
type Blend = (below: Color, above: Color) => Color;
type ChannelBlend = (below: number, above: number) => number;

const LUMINOSITY_WEIGHTS = [0.3, 0.59, 0.11];

/** The product of two shares of 255. `value` may be negative. */
export function times(value: number, share: number): number {
  const product = value * share + 128;
  return (product + (product >> 8)) >> 8;
}

const screen: ChannelBlend = (b, a) => b + a - times(b, a);
const hardLight: ChannelBlend = (b, a) => (a < FULL / 2 ? times(b, 2 * a) : screen(b, 2 * a - FULL));
const divide: ChannelBlend = (b, a) => (b === 0 ? 0 : Math.min(FULL, Math.round((b * FULL) / a)));
const softLight: ChannelBlend = (below, above) => {
  const [b, a] = [below / FULL, above / FULL];
  const lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : Math.sqrt(b);
  return Math.round(FULL * (a <= 0.5 ? b - (1 - 2 * a) * b * (1 - b) : b + (2 * a - 1) * (lifted - b)));
};

function eachChannel(blend: ChannelBlend): Blend {
  return (below, above) => below.map((channel, i) => blend(channel, above[i]));
}

/** For the modes that mix hue, saturation and luminosity, whose channels run from 0 to 1. */
function asFractions(blend: Blend): Blend {
  const fractions = (color: Color): Color => color.map((channel) => channel / FULL);
  return (below, above) => blend(fractions(below), fractions(above)).map((channel) => Math.trunc(channel * FULL));
}

function luminosity(color: Color): number {
  return color.reduce((sum, channel, i) => sum + channel * LUMINOSITY_WEIGHTS[i], 0);
}

function withLuminosityOf(model: Color, color: Color): Color {
  const shift = luminosity(model) - luminosity(color);
  let result = color.map((channel) => channel + shift);
  const [grey, least, most] = [luminosity(result), Math.min(...result), Math.max(...result)];
  // Channels that the shift took out of range are drawn back toward the grey of that luminosity.
  if (least < 0) result = result.map((channel) => grey + ((channel - grey) * grey) / (grey - least));
  if (most > 1) result = result.map((channel) => grey + ((channel - grey) * (1 - grey)) / (most - grey));
  return result;
}

function withSaturationOf(model: Color, color: Color): Color {
  const [least, most] = [Math.min(...color), Math.max(...color)];
  const wanted = Math.max(...model) - Math.min(...model);
  const result = color.map((channel, i) => {
    if (channel === least) return 0;
    return i === color.lastIndexOf(most) ? wanted : ((channel - least) * wanted) / (most - least);
  });
  // Where green ties for the least, Aseprite departs from the W3C: the first of the tied channels stays as it was.
  const tied = color.indexOf(least);
  if (color[1] === least && tied !== color.lastIndexOf(least)) result[tied] = least;
  return result;
}

/** By the number that the file gives each mode. */
const MODES: (Blend | undefined)[] = [
  undefined, // normal
  eachChannel(times), // multiply
  eachChannel(screen),
  eachChannel((b, a) => hardLight(a, b)), // overlay
  eachChannel(Math.min), // darken
  eachChannel(Math.max), // lighten
  eachChannel((b, a) => divide(b, FULL - a)), // colour dodge
  eachChannel((b, a) => FULL - divide(FULL - b, a)), // colour burn
  eachChannel(hardLight),
  eachChannel(softLight),
  eachChannel((b, a) => Math.abs(b - a)), // difference
  eachChannel((b, a) => b + a - 2 * times(b, a)), // exclusion
  asFractions((below, above) => withLuminosityOf(below, withSaturationOf(below, above))), // hue
  asFractions((below, above) => withLuminosityOf(below, withSaturationOf(above, below))), // saturation
  asFractions((below, above) => withLuminosityOf(below, above)), // colour
  asFractions((below, above) => withLuminosityOf(above, below)), // luminosity
  eachChannel((b, a) => Math.min(FULL, b + a)), // addition
  eachChannel((b, a) => Math.max(0, b - a)), // subtract
  eachChannel(divide),
];
export const MODE_COUNT = MODES.length;
/** In a grey picture these are all normal. */
export const COLOR_MODES = [12, 13, 14, 15];

/** Lays an RGBA pixel over the one at byte `at` of `canvas`. Alpha is straight in both. */
export function blendPixel(canvas: Uint8Array, at: number, pixel: Uint8Array, opacity: number, mode: number): void {
  const aboveAlpha = times(pixel[3], opacity);
  if (aboveAlpha === 0) return;
  const belowAlpha = canvas[at + 3];
  const alpha = aboveAlpha + belowAlpha - times(aboveAlpha, belowAlpha);
  const blended = MODES[mode]?.([canvas[at], canvas[at + 1], canvas[at + 2]], [pixel[0], pixel[1], pixel[2]]);
  for (let i = 0; i < 3; i++) {
    const below = canvas[at + i];
    let result = below + Math.trunc(((pixel[i] - below) * aboveAlpha) / alpha);
    if (blended) {
      // The normal result moves toward the mode's twice: by how solid the pixel below is, then by how solid both are.
      const target = below + Math.trunc(((blended[i] - below) * aboveAlpha) / alpha);
      result += times(target - result, belowAlpha);
      result += times(target - result, times(belowAlpha, aboveAlpha));
    }
    canvas[at + i] = result;
  }
  canvas[at + 3] = alpha;
}
