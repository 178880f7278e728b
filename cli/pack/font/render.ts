// Draws characters of a font file into an image, on a grid that is nearly square.
import type { FontBank } from "../../../engine/cartridge/cartridge.ts";
import type { IndexImage } from "../../../engine/cartridge/image.ts";
import { checkImageSize } from "../image/png.ts";
import { readBdf } from "./bdf.ts";
import type { FontFile } from "./font-file.ts";
import { readOpenType } from "./opentype.ts";

export interface RenderedBank extends FontBank {
  advances: number[];
  /** 1 where there is ink. */
  image: IndexImage;
}

export function readFontFile(bytes: Uint8Array, file: string, size?: number): FontFile {
  return /\.bdf$/i.test(file) ? readBdf(bytes, file, size) : readOpenType(bytes, file, size);
}

export function inRows<T>(items: readonly T[], columns: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / columns) }, (_, row) =>
    items.slice(row * columns, (row + 1) * columns),
  );
}

/** Leaves out the characters that the font lacks, and gives nothing if that is all. A cell grows to hold any accent. */
export function renderBank(font: FontFile, wanted: readonly string[], file: string): RenderedBank | undefined {
  // Before any drawing, which takes long at a size that is far too large.
  checkImageSize(
    { width: font.size, height: Math.floor(Math.sqrt(wanted.length)) * font.size },
    `The image of ${file}`,
  );
  const glyphs = [...new Set(wanted)].flatMap((character) => {
    const glyph = font.draw(character);
    return glyph ? [{ character, ...glyph }] : [];
  });
  if (glyphs.length === 0) return undefined;
  let [left, right, top, bottom] = [0, 1, 0, 0];
  for (const { advance, pixels } of glyphs) {
    right = Math.max(right, advance);
    for (const [x, y] of pixels) {
      [left, right, top, bottom] = [
        Math.min(left, x),
        Math.max(right, x + 1),
        Math.min(top, y),
        Math.max(bottom, y + 1),
      ];
    }
  }
  const [width, height] = [right - left, Math.max(bottom - top, font.size)];
  const columns = Math.ceil(Math.sqrt(glyphs.length));
  const rows = inRows(glyphs, columns);
  const size = { width: columns * width, height: rows.length * height };
  checkImageSize(size, `The image of ${file}`);
  const image = { ...size, pixels: new Uint8Array(size.width * size.height) };
  for (const [at, { pixels }] of glyphs.entries()) {
    const [penX, penY] = [(at % columns) * width - left, Math.floor(at / columns) * height - top];
    for (const [x, y] of pixels) image.pixels[(penY + y) * size.width + penX + x] = 1;
  }
  const characters = rows.map((row) => row.map(({ character }) => character).join(""));
  const advances = glyphs.map(({ advance }) => Math.max(advance, 0));
  return { width, height, x: 0, y: 0, left: 0 - left, baseline: 0 - top, characters, advances, image };
}
