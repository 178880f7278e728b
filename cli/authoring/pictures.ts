// The pictures that commands make: a chart of the palette, an icon, and an empty sprite sheet.
import type { Size } from "../../engine/cartridge/image.ts";
import { lumaOf, OPAQUE, parseHexColor } from "../../engine/devices/draw/palette.ts";
import { builtInFont } from "../../engine/devices/draw/text/built-in-font.ts";
import type { Font } from "../../engine/devices/draw/text/font.ts";
import { encodeRgbaPng } from "../pack/image/png.ts";

const SWATCH_SIDE = 32;
const SWATCH_TEXT_SCALE = 2;
const SWATCH_MARGIN = 3;
const ICON_SIDE = 256;
/** The icon is drawn on a grid of 16 x 16 squares. */
const ICON_UNIT = ICON_SIDE / 16;
const ICON_TEXT_SCALE = 2 * ICON_UNIT;
/** The ink of a letter in the built-in font. */
const LETTER = { width: 3, height: 4 };
const MIDDLE_BRIGHTNESS = 128;

function brightness(color: string): number {
  return lumaOf(parseHexColor(color) ?? 0);
}

export function darkestFirst(colors: readonly string[]): string[] {
  return colors.toSorted((a, b) => brightness(a) - brightness(b));
}

/** An RGBA image that starts out transparent. */
export class Picture {
  private readonly rgba: Buffer;

  constructor(private readonly size: Size) {
    this.rgba = Buffer.alloc(size.width * size.height * 4);
  }

  fill(x: number, y: number, width: number, height: number, color: string): void {
    const pixel = Buffer.from([...Buffer.from(color.slice(1), "hex"), OPAQUE]);
    for (let row = y; row < y + height; row++) {
      const start = (row * this.size.width + x) * 4;
      this.rgba.fill(pixel, start, start + width * 4);
    }
  }

  write(font: Font, text: string, x: number, y: number, scale: number, color: string): void {
    for (const [place, character] of [...text].entries()) {
      const mask = font.glyph(character.codePointAt(0) as number).mask;
      mask?.pixels.forEach((ink, at) => {
        const column = place * mask.width + (at % mask.width);
        if (ink) this.fill(x + column * scale, y + Math.floor(at / mask.width) * scale, scale, scale, color);
      });
    }
  }

  toPng(): Uint8Array {
    return encodeRgbaPng({ ...this.size, rgba: this.rgba });
  }
}

/** A square grid of numbered cells, with the transparent 0 first. It has no colour but the palette's. */
export function paletteChart(colors: readonly string[]): Uint8Array {
  const font = builtInFont();
  const columns = Math.ceil(Math.sqrt(colors.length + 1));
  const picture = new Picture({ width: columns * SWATCH_SIDE, height: columns * SWATCH_SIDE });
  const sorted = darkestFirst(colors);
  for (const [index, color] of [undefined, ...colors].entries()) {
    const [x, y] = [(index % columns) * SWATCH_SIDE, Math.floor(index / columns) * SWATCH_SIDE];
    if (color) picture.fill(x, y, SWATCH_SIDE, SWATCH_SIDE, color);
    const ink = sorted[color && brightness(color) < MIDDLE_BRIGHTNESS ? sorted.length - 1 : 0];
    picture.write(font, String(index), x + SWATCH_MARGIN, y + SWATCH_MARGIN, SWATCH_TEXT_SCALE, ink);
  }
  return picture.toPng();
}

/** The name's initial, over a stripe of the palette. */
export function gameIcon(name: string, colors: readonly string[]): Uint8Array {
  const sorted = darkestFirst(colors);
  const picture = new Picture({ width: ICON_SIDE, height: ICON_SIDE });
  picture.fill(0, 0, ICON_SIDE, ICON_SIDE, sorted[sorted.length > 2 ? 1 : 0]);
  for (const [index, color] of sorted.entries()) {
    const [left, right] = [index, index + 1].map((edge) => Math.round((edge * ICON_SIDE) / sorted.length));
    picture.fill(left, ICON_SIDE - 2 * ICON_UNIT, right - left, 2 * ICON_UNIT, color);
  }
  const initial = /[a-z\d]/i.exec(name.normalize("NFD"))?.[0] ?? "?";
  const x = (ICON_SIDE - LETTER.width * ICON_TEXT_SCALE) / 2;
  const y = (ICON_SIDE - LETTER.height * ICON_TEXT_SCALE) / 2 - ICON_UNIT;
  const font = builtInFont();
  picture.write(font, initial, x + ICON_UNIT / 2, y + ICON_UNIT / 2, ICON_TEXT_SCALE, sorted[0]);
  picture.write(font, initial, x, y, ICON_TEXT_SCALE, sorted[sorted.length - 1]);
  return picture.toPng();
}
