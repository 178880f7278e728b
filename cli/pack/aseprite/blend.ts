// Aseprite's blend modes: those of the W3C's Compositing and Blending, and three more. Channels run from 0 to 1.
import { OPAQUE } from "../../../engine/devices/draw/palette.ts";

type Color = number[];
type Blend = (below: Color, above: Color) => Color;
type ChannelBlend = (below: number, above: number) => number;

const LUMINOSITY_WEIGHTS = [0.3, 0.59, 0.11];

const multiply: ChannelBlend = (b, a) => b * a;
const screen: ChannelBlend = (b, a) => b + a - b * a;
const hardLight: ChannelBlend = (b, a) => (a < 0.5 ? multiply(b, 2 * a) : screen(b, 2 * a - 1));
const divide: ChannelBlend = (b, a) => (b === 0 ? 0 : Math.min(1, b / a));
const overlay: ChannelBlend = (b, a) => hardLight(a, b);
const colorDodge: ChannelBlend = (b, a) => divide(b, 1 - a);
const colorBurn: ChannelBlend = (b, a) => 1 - divide(1 - b, a);
const difference: ChannelBlend = (b, a) => Math.abs(b - a);
const exclusion: ChannelBlend = (b, a) => b + a - 2 * b * a;
const add: ChannelBlend = (b, a) => Math.min(1, b + a);
const subtract: ChannelBlend = (b, a) => Math.max(0, b - a);
const softLight: ChannelBlend = (b, a) => {
  const lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : Math.sqrt(b);
  return a <= 0.5 ? b - (1 - 2 * a) * b * (1 - b) : b + (2 * a - 1) * (lifted - b);
};

function eachChannel(blend: ChannelBlend): Blend {
  return (below, above) => below.map((channel, i) => blend(channel, above[i]));
}

function luminosity(color: Color): number {
  return color.reduce((sum, channel, i) => sum + channel * LUMINOSITY_WEIGHTS[i], 0);
}

function withLuminosityOf(model: Color, color: Color): Color {
  const wanted = luminosity(model);
  const shifted = color.map((channel) => channel + wanted - luminosity(color));
  const [least, most] = [Math.min(...shifted), Math.max(...shifted)];
  // Channels that the shift took out of range are drawn back toward the grey of that luminosity.
  let squeeze = 1;
  if (least < 0) squeeze = wanted / (wanted - least);
  else if (most > 1) squeeze = (1 - wanted) / (most - wanted);
  return shifted.map((channel) => wanted + (channel - wanted) * squeeze);
}

function withSaturationOf(model: Color, color: Color): Color {
  const [least, most] = [Math.min(...color), Math.max(...color)];
  const wanted = Math.max(...model) - Math.min(...model);
  return color.map((channel) => (most > least ? ((channel - least) * wanted) / (most - least) : 0));
}

/** By the number that the file gives each mode. */
const MODES: (Blend | undefined)[] = [
  undefined, // normal
  eachChannel(multiply),
  eachChannel(screen),
  eachChannel(overlay),
  eachChannel(Math.min), // darken
  eachChannel(Math.max), // lighten
  eachChannel(colorDodge),
  eachChannel(colorBurn),
  eachChannel(hardLight),
  eachChannel(softLight),
  eachChannel(difference),
  eachChannel(exclusion),
  (below, above) => withLuminosityOf(below, withSaturationOf(below, above)), // hue
  (below, above) => withLuminosityOf(below, withSaturationOf(above, below)), // saturation
  (below, above) => withLuminosityOf(below, above), // colour
  (below, above) => withLuminosityOf(above, below), // luminosity
  eachChannel(add),
  eachChannel(subtract),
  eachChannel(divide),
];

/** Lays an RGBA pixel over the one at byte `at` of `canvas`, rounding as Aseprite does. Alpha is straight in both. */
export function blendPixel(canvas: Uint8Array, at: number, pixel: Uint8Array, opacity: number, mode: number): void {
  const aboveAlpha = Math.round((pixel[3] * Math.round(opacity * OPAQUE)) / OPAQUE);
  if (aboveAlpha === 0) return;
  const belowAlpha = canvas[at + 3];
  const alpha = aboveAlpha + belowAlpha - Math.round((aboveAlpha * belowAlpha) / OPAQUE);
  const blended = MODES[mode]?.(colorAt(canvas, at), colorAt(pixel, 0));
  for (let i = 0; i < 3; i++) {
    const above = blended ? Math.round(pixel[i] + ((blended[i] * 255 - pixel[i]) * belowAlpha) / OPAQUE) : pixel[i];
    canvas[at + i] += Math.trunc(((above - canvas[at + i]) * aboveAlpha) / alpha);
  }
  canvas[at + 3] = alpha;
}

function colorAt(rgba: Uint8Array, at: number): Color {
  return [rgba[at] / 255, rgba[at + 1] / 255, rgba[at + 2] / 255];
}
