// Which colour best stands for another, as a pixel artist would judge it.
import { lumaOf, type Palette } from "./palette.ts";

/** A wrong hue is more noticeable than a wrong brightness: shaded blue must not turn green. */
const HUE_WEIGHT = 6;
/** Nor may shaded white turn yellow, though a colour may well lose some of its strength. */
const MORE_VIVID_WEIGHT = 3;
const LESS_VIVID_WEIGHT = 0.6;

/** Brightness, and the two axes of colour. */
export type Tone = [luma: number, blue: number, red: number];

export function toTone(rgb: number): Tone {
  const [luma, red, blue] = [lumaOf(rgb), rgb >> 16, rgb & 0xff];
  return [luma, 0.564 * (blue - luma), 0.713 * (red - luma)];
}

/** How badly `a` stands for `b`. */
export function difference(a: Tone, b: Tone): number {
  const luma = a[0] - b[0];
  const blue = a[1] - b[1];
  const red = a[2] - b[2];
  const chroma = Math.sqrt(a[1] * a[1] + a[2] * a[2]) - Math.sqrt(b[1] * b[1] + b[2] * b[2]);
  const chromaWeight = chroma > 0 ? MORE_VIVID_WEIGHT : LESS_VIVID_WEIGHT;
  return luma * luma + chromaWeight * chroma * chroma + HUE_WEIGHT * (blue * blue + red * red - chroma * chroma);
}

const TONES = new WeakMap<Palette, Tone[]>();

/** For each index. */
export function tonesOf(palette: Palette): Tone[] {
  const tones = TONES.get(palette) ?? palette.rgb.map(toTone);
  TONES.set(palette, tones);
  return tones;
}
