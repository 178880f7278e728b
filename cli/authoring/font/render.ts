// Draws a TrueType or OpenType font into an image, on a grid that is nearly square.
import { type Glyph, parse } from "opentype.js/dist/opentype.mjs";
import type { FontBank } from "../../../engine/cartridge/cartridge.ts";
import { checkImageSize } from "../../pack/image/png.ts";
import { Progress } from "../../terminal/progress.ts";
import { explaining, UserError } from "../../user-error.ts";
import { Picture } from "../pictures.ts";
import { inRows } from "./grid.ts";
import { flatten, inkedPixels } from "./outlines.ts";

export interface RenderedFont {
  png: Uint8Array;
  bank: FontBank;
  spaceWidth: number;
  /** The characters that the font has no glyph for, which are left out. */
  missing: string[];
}

/** The extent of some glyphs, from the pen's place on the baseline. */
interface Extent {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Pixels by which an outline may pass a pixel's edge without inking the next. */
const OVERSHOOT = 0.25;

export function renderFont(bytes: Uint8Array, file: string, wanted: string[], height: number): RenderedFont {
  const font = explaining(`Cannot read ${file} as a font`, () => parse(new Uint8Array(bytes).buffer));
  const missing = wanted.filter((character) => font.charToGlyph(character).index === 0);
  const characters = wanted.filter((character) => !missing.includes(character));
  if (characters.length === 0) throw new UserError(`${file} has none of the characters asked for.`);
  const glyphs = characters.map((character) => font.charToGlyph(character));
  const { em, extent } = explaining(`Cannot read ${file} as a font`, () => largestThatFits(glyphs, height));
  const advance = (glyph: Glyph): number => Math.round(((glyph.advanceWidth ?? 0) * em) / font.unitsPerEm);
  const widest = glyphs.reduce((most, glyph) => Math.max(most, advance(glyph)), 1);
  const width = Math.max(widest, extent.right) - Math.min(extent.left, 0);
  const columns = Math.ceil(Math.sqrt(glyphs.length));
  const size = { width: columns * width, height: Math.ceil(glyphs.length / columns) * height };
  checkImageSize(size, `The image of ${file}`);

  const picture = new Picture(size);
  const progress = new Progress(`Drawing ${file}`, glyphs.length);
  for (const [at, glyph] of glyphs.entries()) {
    // Every cell is as wide as the widest glyph, and narrow ones look best in the middle.
    const pen = Math.floor((widest - advance(glyph)) / 2) - Math.min(extent.left, 0);
    const [cellX, cellY] = [(at % columns) * width, Math.floor(at / columns) * height];
    for (const [x, y] of inkedPixels(flatten(glyph.getPath(pen, -extent.top, em).commands), 0, height)) {
      if (x >= 0 && x < width) picture.fill(cellX + x, cellY + y, 1, 1, "#ffffff");
    }
    progress.update(at);
  }
  progress.clear();
  const bank = { width, height, x: 0, y: 0, characters: inRows(characters, columns) };
  return { png: picture.toPng(), bank, spaceWidth: advance(font.charToGlyph(" ")), missing };
}

/** The em is the cell's height if the glyphs fit, which keeps a pixel font sharp; otherwise as little less as will do. */
function largestThatFits(glyphs: Glyph[], height: number): { em: number; extent: Extent } {
  const bounds = { left: 0, right: 0, top: 0, bottom: 0 };
  for (const [[x, y]] of glyphs.flatMap((glyph) => flatten(glyph.getPath(0, 0, height).commands))) {
    bounds.left = Math.min(bounds.left, x);
    bounds.right = Math.max(bounds.right, x);
    bounds.top = Math.min(bounds.top, y);
    bounds.bottom = Math.max(bounds.bottom, y);
  }
  for (let em = height; ; em--) {
    const before = (edge: number): number => Math.floor((edge * em) / height + OVERSHOOT);
    const after = (edge: number): number => Math.ceil((edge * em) / height - OVERSHOOT);
    const { left, right, top, bottom } = bounds;
    const extent = { left: before(left), right: after(right), top: before(top), bottom: after(bottom) };
    if (em === 1 || extent.bottom - extent.top <= height) return { em, extent };
  }
}
