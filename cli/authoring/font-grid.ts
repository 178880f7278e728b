// Finds the grid of a font's image from its transparent gaps: no glyph crosses a line of the grid, and each character
// that is not a space has something in its cell.
import type { FontBank, Size } from "../../engine/cartridge.ts";
import type { RgbaImage } from "../pack/png.ts";

export interface KnownGrid {
  size?: Size;
  offset?: { x: number; y: number };
}

/** Cells of one length, the first at `start`. */
interface Ruling {
  start: number;
  length: number;
}

/** Pixels a side. Larger cells have to be given. */
const LARGEST_GUESS = 256;
const RULINGS_TRIED = 64;

/** One entry a cell: a variation selector stays with the character before it. */
export function splitCharacters(text: string): string[] {
  return text.match(/[^\r\n][\ufe0e\ufe0f]?/gu) ?? [];
}

export function inRows(characters: string[], columns: number): string[] {
  const count = Math.ceil(characters.length / columns);
  return Array.from({ length: count }, (_, row) => characters.slice(row * columns, (row + 1) * columns).join(""));
}

/** Nothing if the characters do not fit the image in any grid that agrees with what is `known`. */
export function fitBank(image: RgbaImage, characters: string[], { size, offset }: KnownGrid): FontBank | undefined {
  const inkedColumns = new Array<boolean>(image.width).fill(false);
  const inkedRows = new Array<boolean>(image.height).fill(false);
  for (let at = 0; at < image.width * image.height; at++) {
    if (image.rgba[at * 4 + 3] === 0) continue;
    inkedColumns[at % image.width] = true;
    inkedRows[Math.floor(at / image.width)] = true;
  }
  const downs = rulings(inkedRows, size?.height, offset?.y);
  for (const across of rulings(inkedColumns, size?.width, offset?.x)) {
    const columns = Math.floor((image.width - across.start) / across.length);
    for (const down of downs) {
      if (columns * Math.floor((image.height - down.start) / down.length) < characters.length) continue;
      const bank = { x: across.start, y: down.start, width: across.length, height: down.length };
      const inked = (character: string, at: number): boolean =>
        character === " " || hasInk(image, bank, at % columns, Math.floor(at / columns));
      if (size || characters.every(inked)) return { ...bank, characters: inRows(characters, columns) };
    }
  }
  return undefined;
}

/** The likeliest first: those that start at the edge, then those that fill the image, then the finest. */
function rulings(inked: boolean[], knownLength?: number, knownStart?: number): Ruling[] {
  const firstInk = Math.max(inked.indexOf(true), 0);
  const starts = knownStart === undefined ? [...new Set([0, firstInk])] : [knownStart];
  const lengths = knownLength ? [knownLength] : Array.from({ length: LARGEST_GUESS }, (_, index) => index + 1);
  const found = starts.flatMap((start) => {
    const clear = lengths.filter((length) => length <= inked.length - start && !cutsInk(inked, start, length));
    const fills = (length: number): number => Number((inked.length - start) % length === 0);
    const likeliest = clear.sort((a, b) => fills(b) - fills(a)).slice(0, RULINGS_TRIED);
    return likeliest.map((length) => ({ start, length }));
  });
  // Glyphs that touch leave no gaps to go by, but a size that was given still stands.
  return found.length === 0 && knownLength ? [{ start: starts[0], length: knownLength }] : found;
}

function cutsInk(inked: boolean[], start: number, length: number): boolean {
  for (let line = start + length; line < inked.length; line += length) if (inked[line - 1] && inked[line]) return true;
  return false;
}

function hasInk(image: RgbaImage, bank: Omit<FontBank, "characters">, column: number, row: number): boolean {
  for (let y = 0; y < bank.height; y++) {
    const start = (bank.y + row * bank.height + y) * image.width + bank.x + column * bank.width;
    for (let x = 0; x < bank.width; x++) if (image.rgba[(start + x) * 4 + 3] !== 0) return true;
  }
  return false;
}
