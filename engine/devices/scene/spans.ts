// What happens to each pixel of a 3D draw: the depth test, the texture, light, fog and shadow. The rasteriser has a
// loop of its own for the commonest case, and sends every other row here.

import type { IndexImage } from "../../cartridge/image.ts";
import { Rect } from "../camera/rect.ts";
import type { View } from "../camera/view.ts";
import type { Graphics } from "../draw/graphics.ts";
import { BAYER } from "../draw/shapes.ts";
import { wrap } from "../draw/sheet.ts";
import { COLOR_BITS, LAST_LEVEL, LEVEL_BITS } from "./ramps.ts";

/** A solid colour, a texture, a list of colours that u picks from, or the darkening of what is there. */
export const Paint = { solid: 0, texture: 1, gradient: 2, shadow: 3 } as const;
/** The threshold of a pixel is at `4 * (y & 3) + (x & 3)`. */
export const THRESHOLDS = Uint8Array.from(BAYER);
/** The dither between two colours of a gradient takes up one part in this many, so that bands stay clean. */
const GRADIENT_SHARPNESS = 3;
const GRADIENT_DITHER = 1 / (GRADIENT_SHARPNESS << LEVEL_BITS);

/** A value that is linear across the screen: `base + x * perX + y * perY` at the middle of pixel (x, y). */
export class Slope {
  base = 0.5;
  perX = 0.5;
  perY = 0.5;

  level(value: number): void {
    this.base = value;
    this.perX = 0;
    this.perY = 0;
  }
}

export class Spans {
  /** The nearness of what each pixel shows; 0 where nothing has been drawn. */
  depth = new Float32Array(0);
  /** Pixels in shadow already, which a second shadow must not darken again. */
  shadowed = new Uint8Array(0);
  shades: Uint8Array = new Uint8Array(0);

  paint: number = Paint.solid;
  /** The solid colour, remapped. */
  ink = 0;
  /** How far down its ramp the colour goes. */
  shade = 0;
  texture: IndexImage = { width: 0, height: 0, pixels: new Uint8Array(0) };
  readonly region = new Rect();
  gradient: Uint8Array = new Uint8Array(0);

  fog: Uint8Array = new Uint8Array(0);
  fogStart = Number.POSITIVE_INFINITY;
  /** Levels for each unit beyond `fogStart`. */
  fogRate = 0;
  /** Whether any of the present draw is beyond `fogStart`. */
  fogged = false;

  /** A shadow falls on a pixel whose nearness is within `nearness * share + margin` of its own. */
  shadowShare = 0;
  shadowMargin = 0;

  readonly nearness = new Slope();
  /** Under perspective these are multiplied by the nearness, which makes them linear on screen. */
  readonly u = new Slope();
  readonly v = new Slope();

  constructor(
    private readonly graphics: Graphics,
    private readonly view: View,
  ) {}

  /** Row `y` from `left` up to but excluding `right`, all inside the clip. */
  draw(y: number, left: number, right: number): void {
    if (this.paint === Paint.shadow) this.darken(y, left, right);
    else this.color(y, left, right);
  }

  private color(y: number, left: number, right: number): void {
    const { graphics, depth, shades, shade, paint, fog, fogged, fogStart, fogRate, u, v, gradient, ink: solid } = this;
    const { pixels, width } = graphics.target;
    const { plain, remap } = graphics.state;
    const { perspective, range } = this.view;
    const step = this.nearness.perX;
    const rowNearness = this.nearness.base + y * this.nearness.perY;
    const rowU = u.base + y * u.perY;
    const rowV = v.base + y * v.perY;
    const uStep = u.perX;
    const vStep = v.perX;
    const row = (y * width) | 0;
    const thresholdRow = (y & 3) << 2;
    for (let x = left; x < right; x++) {
      const nearness = rowNearness + x * step;
      if (!(Math.fround(nearness) > depth[row + x])) continue;
      const threshold = THRESHOLDS[thresholdRow + (x & 3)];
      const scale = perspective ? 1 / nearness : 1;
      let ink = solid;
      if (paint === Paint.texture) {
        const texel = this.texel(
          Math.floor((rowU + x * uStep) * scale) | 0,
          Math.floor((rowV + x * vStep) * scale) | 0,
        );
        ink = remap[wrap(texel, remap.length)];
        if (ink === 0) continue;
      } else if (paint === Paint.gradient) {
        const position = (rowU + x * uStep) * scale + threshold * GRADIENT_DITHER;
        ink = remap[gradient[position < 0 ? 0 : position >= gradient.length ? gradient.length - 1 : position | 0]];
      }
      if (shade !== 0) ink = shades[(((shade + threshold) >> LEVEL_BITS) << COLOR_BITS) + ink];
      if (fogged) {
        const level = ((perspective ? scale : range - nearness) - fogStart) * fogRate;
        const fogStep = ((level < LAST_LEVEL ? level | 0 : LAST_LEVEL) + threshold) >> LEVEL_BITS;
        if (level > 0) ink = fog[(fogStep << COLOR_BITS) + ink];
      }
      if (plain) pixels[row + x] = ink;
      else if (!graphics.put(x, y, ink)) continue;
      depth[row + x] = nearness;
    }
  }

  private texel(x: number, y: number): number {
    const { region, texture } = this;
    const column = wrap(region.x + wrap(x, region.width), texture.width);
    return texture.pixels[wrap(region.y + wrap(y, region.height), texture.height) * texture.width + column];
  }

  private darken(y: number, left: number, right: number): void {
    const { graphics, depth, shadowed, shades, shade, shadowShare, shadowMargin } = this;
    const { pixels, width } = graphics.target;
    const rowNearness = this.nearness.base + y * this.nearness.perY;
    for (let x = left, at = y * width + left; x < right; x++, at++) {
      const there = depth[at];
      const gap = Math.abs(rowNearness + x * this.nearness.perX - there);
      if (shadowed[at] === 1 || there === 0 || gap > there * shadowShare + shadowMargin) continue;
      const step = (shade + THRESHOLDS[((y & 3) << 2) + (x & 3)]) >> LEVEL_BITS;
      if (graphics.put(x, y, shades[(step << COLOR_BITS) + pixels[at]])) shadowed[at] = 1;
    }
  }
}
