// What happens to each pixel of a 3D draw: the depth test, the texture, light, fog and shadow. A shape lists its rows
// here as spans, and they are painted in one go, by a loop that does only what that kind of paint needs.

import type { IndexImage } from "../../cartridge/image.ts";
import { MAX_SCREEN_SIDE } from "../../cartridge/limits.ts";
import { Rect } from "../camera/rect.ts";
import type { View } from "../camera/view.ts";
import type { Graphics } from "../draw/graphics.ts";
import { BAYER } from "../draw/shapes.ts";
import { wrap } from "../draw/sheet.ts";
import { COLOR_BITS, LAST_LEVEL, LEVEL_BITS } from "./ramps.ts";

/** A solid colour, a texture, a list of colours that u picks from, or the darkening of what is there. */
export const Paint = { solid: 0, texture: 1, gradient: 2, shadow: 3 } as const;
/** The threshold of a pixel is at `4 * (y & 3) + (x & 3)`. */
const THRESHOLDS = Uint8Array.from(BAYER);
/** The dither between two colours of a gradient takes up one part in this many, so that bands stay clean. */
const GRADIENT_SHARPNESS = 3;
const GRADIENT_DITHER = Float64Array.from(BAYER, (threshold) => threshold * (1 / (GRADIENT_SHARPNESS << LEVEL_BITS)));
/** A span is its row, its first column and the column after its last. */
export const SPAN_SIZE = 3;
/** From this many pixels, it pays to look first for a stretch that is wholly hidden. */
const LONG_SPAN = 32;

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
  /** Remapped. */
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

  /** The spans that are yet to be painted, up to `listed`. */
  readonly list = new Int32Array(SPAN_SIZE * MAX_SCREEN_SIDE);
  listed = 0;

  constructor(
    private readonly graphics: Graphics,
    private readonly view: View,
  ) {}

  /** Row `y` from `left` up to but excluding `right`, all inside the clip. A shape has at most one span in a row. */
  add(y: number, left: number, right: number): void {
    const { list, listed } = this;
    list[listed] = y;
    list[listed + 1] = left;
    list[listed + 2] = right;
    this.listed = listed + SPAN_SIZE;
  }

  /** Paints the spans that were added. */
  flush(): void {
    const end = this.listed;
    this.listed = 0;
    if (end === 0) return;
    if (this.paint === Paint.shadow) this.darken(end);
    else if (this.paint === Paint.texture || this.fogged || !this.graphics.state.plain) this.color(end);
    else if (this.paint === Paint.gradient) this.grade(end);
    else this.solid(end);
  }

  /** `color` for one colour, with no fog and in the plain draw state. */
  private solid(end: number): void {
    const { list, depth, shades, shade, ink } = this;
    const { pixels, width } = this.graphics.target;
    const { base, perX, perY } = this.nearness;
    for (let span = 0; span < end; span += SPAN_SIZE) {
      const y = list[span];
      const right = list[span + 2];
      const thresholdRow = (y & 3) << 2;
      let x = list[span + 1];
      let nearness = base + y * perY + x * perX;
      for (let at = (Math.imul(y, width) + x) | 0; x < right; x++, at++, nearness += perX) {
        if (!(Math.fround(nearness) > depth[at])) continue;
        depth[at] = nearness;
        pixels[at] = shades[(((shade + THRESHOLDS[thresholdRow | (x & 3)]) >> LEVEL_BITS) << COLOR_BITS) + ink];
      }
    }
  }

  /** `color` for clear water, which fills more of a picture than anything else. */
  private grade(end: number): void {
    const { list, depth, gradient } = this;
    const { pixels, width } = this.graphics.target;
    const { perspective } = this.view;
    const { base, perX, perY } = this.nearness;
    const { base: uBase, perX: uPerX, perY: uPerY } = this.u;
    const last = gradient.length - 1;
    for (let span = 0; span < end; span += SPAN_SIZE) {
      const y = list[span];
      const right = list[span + 2];
      const rowNearness = base + y * perY;
      const rowU = uBase + y * uPerY;
      const row = Math.imul(y, width);
      const thresholdRow = (y & 3) << 2;
      for (let x = list[span + 1]; x < right; x++) {
        const nearness = rowNearness + x * perX;
        const at = (row + x) | 0;
        if (!(Math.fround(nearness) > depth[at])) continue;
        const position =
          (rowU + x * uPerX) * (perspective ? 1 / nearness : 1) + GRADIENT_DITHER[thresholdRow | (x & 3)];
        pixels[at] = gradient[bandAt(position, last)];
        depth[at] = nearness;
      }
    }
  }

  private color(end: number): void {
    const { graphics, list, depth, shades, shade, paint, fog, fogged, fogStart, fogRate, gradient, ink: solid } = this;
    const { pixels, width } = graphics.target;
    const { plain, remap } = graphics.state;
    const { perspective, range } = this.view;
    const { base, perX, perY } = this.nearness;
    const { u, v } = this;
    const uStep = u.perX;
    const vStep = v.perX;
    for (let span = 0; span < end; span += SPAN_SIZE) {
      const y = list[span];
      const right = list[span + 2];
      const rowNearness = base + y * perY;
      const rowU = u.base + y * u.perY;
      const rowV = v.base + y * v.perY;
      const row = Math.imul(y, width);
      const thresholdRow = (y & 3) << 2;
      let x = list[span + 1];
      if (right - x >= LONG_SPAN) {
        const nearest = Math.fround(rowNearness + (perX > 0 ? right : x) * perX);
        x = firstFarther(depth, row + x, row + right, nearest) - row;
      }
      for (; x < right; x++) {
        const nearness = rowNearness + x * perX;
        const at = (row + x) | 0;
        if (!(Math.fround(nearness) > depth[at])) continue;
        const threshold = THRESHOLDS[thresholdRow | (x & 3)];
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
          const position = (rowU + x * uStep) * scale + GRADIENT_DITHER[thresholdRow | (x & 3)];
          ink = gradient[bandAt(position, gradient.length - 1)];
        }
        if (shade !== 0) ink = shades[(((shade + threshold) >> LEVEL_BITS) << COLOR_BITS) + ink];
        if (fogged) {
          const level = ((perspective ? scale : range - nearness) - fogStart) * fogRate;
          const fogStep = ((level < LAST_LEVEL ? level | 0 : LAST_LEVEL) + threshold) >> LEVEL_BITS;
          if (level > 0) ink = fog[(fogStep << COLOR_BITS) + ink];
        }
        if (plain) pixels[at] = ink;
        else if (!graphics.put(x, y, ink)) continue;
        depth[at] = nearness;
      }
    }
  }

  private texel(x: number, y: number): number {
    const { region, texture } = this;
    const column = wrap(region.x + wrap(x, region.width), texture.width);
    return texture.pixels[wrap(region.y + wrap(y, region.height), texture.height) * texture.width + column];
  }

  private darken(end: number): void {
    const { graphics, list, depth, shadowed, shades, shade, shadowShare, shadowMargin } = this;
    const { pixels, width } = graphics.target;
    const { base, perX, perY } = this.nearness;
    for (let span = 0; span < end; span += SPAN_SIZE) {
      const y = list[span];
      const rowNearness = base + y * perY;
      for (let x = list[span + 1], at = y * width + x; x < list[span + 2]; x++, at++) {
        const there = depth[at];
        const gap = Math.abs(rowNearness + x * perX - there);
        if (shadowed[at] === 1 || there === 0 || gap > there * shadowShare + shadowMargin) continue;
        const step = (shade + THRESHOLDS[((y & 3) << 2) + (x & 3)]) >> LEVEL_BITS;
        if (graphics.put(x, y, shades[(step << COLOR_BITS) + pixels[at]])) shadowed[at] = 1;
      }
    }
  }
}

function bandAt(position: number, last: number): number {
  return position < 0 ? 0 : position >= last ? last : position | 0;
}

/** Skips pixels that are at least as near as `nearness`, four at a time. */
function firstFarther(depth: Float32Array, start: number, end: number, nearness: number): number {
  let at = start;
  for (; at + 3 < end; at += 4) {
    if (!(depth[at] >= nearness && depth[at + 1] >= nearness && depth[at + 2] >= nearness && depth[at + 3] >= nearness))
      break;
  }
  return at;
}
