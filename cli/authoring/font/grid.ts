// Finds the grid of a font's image from its transparent gaps: glyphs do not cross the grid's lines, and each character
// that is not a space has something in its cell.
import type { FontBank } from "../../../engine/cartridge/cartridge.ts";
import type { Size } from "../../../engine/cartridge/image.ts";
import { inRows } from "../../pack/font/render.ts";
import type { RgbaImage } from "../../pack/image/png.ts";

export interface KnownGrid {
  size?: Size;
  offset?: { x: number; y: number };
}

/** Cells of one length, the first at `start`. */
interface Ruling {
  start: number;
  length: number;
}

/** The image along one axis. */
interface Profile {
  firstInk: number;
  /** For each line of pixels, in how many places its ink touches the ink of the line before. */
  joins: Uint32Array;
}

/** A few wide glyphs may touch their neighbours: a grid's lines may cut this share of what the average line cuts. */
const TOUCHING_SHARE = 0.1;
/** Pixels a side. Larger cells have to be given. */
const LARGEST_GUESS = 256;
const RULINGS_TRIED = 64;

/** One entry a cell: a variation selector stays with the character before it. */
export function splitCharacters(text: string): string[] {
  return text.match(/[^\r\n][\ufe0e\ufe0f]?/gu) ?? [];
}

/** Nothing if the characters do not fit the image in any grid that agrees with what is `known`. */
export function fitBank(image: RgbaImage, characters: string[], { size, offset }: KnownGrid): FontBank | undefined {
  const { byColumn, byRow } = profilesOf(image);
  const downs = rulings(byRow, size?.height, offset?.y);
  for (const across of rulings(byColumn, size?.width, offset?.x)) {
    const columns = Math.floor((image.width - across.start) / across.length);
    for (const down of downs) {
      if (columns * Math.floor((image.height - down.start) / down.length) < characters.length) continue;
      const bank = { x: across.start, y: down.start, width: across.length, height: down.length };
      const inked = (character: string, at: number): boolean =>
        character === " " || hasInk(image, bank, at % columns, Math.floor(at / columns));
      if (size || characters.every(inked))
        return { ...bank, characters: inRows(characters, columns).map((row) => row.join("")) };
    }
  }
  return undefined;
}

function isInk({ rgba }: RgbaImage, pixel: number): boolean {
  return rgba[pixel * 4 + 3] !== 0;
}

function profilesOf(image: RgbaImage): { byColumn: Profile; byRow: Profile } {
  const { width, height } = image;
  const [byColumn, byRow] = [width, height].map((length) => ({ firstInk: length, joins: new Uint32Array(length) }));
  for (let at = 0; at < width * height; at++) {
    if (!isInk(image, at)) continue;
    const [x, y] = [at % width, Math.floor(at / width)];
    byColumn.firstInk = Math.min(byColumn.firstInk, x);
    byRow.firstInk = Math.min(byRow.firstInk, y);
    if (x > 0 && isInk(image, at - 1)) byColumn.joins[x]++;
    if (y > 0 && isInk(image, at - width)) byRow.joins[y]++;
  }
  return { byColumn, byRow };
}

/** The likeliest first: those that start at the edge, then those that fill the image, then the finest. */
function rulings({ firstInk, joins }: Profile, knownLength?: number, knownStart?: number): Ruling[] {
  const starts = knownStart === undefined ? [...new Set([0, firstInk])] : [knownStart];
  const lengths = knownLength ? [knownLength] : Array.from({ length: LARGEST_GUESS }, (_, index) => index + 1);
  const found = starts.flatMap((start) => {
    const clear = lengths.filter((length) => length <= joins.length - start && !cutsInk(joins, start, length));
    const fills = (length: number): number => Number((joins.length - start) % length === 0);
    const likeliest = clear.sort((a, b) => fills(b) - fills(a)).slice(0, RULINGS_TRIED);
    return likeliest.map((length) => ({ start, length }));
  });
  // Glyphs that touch leave no gaps to go by, but a size that was given still stands.
  return found.length === 0 && knownLength ? [{ start: starts[0], length: knownLength }] : found;
}

function cutsInk(joins: Uint32Array, start: number, length: number): boolean {
  const onLines = joins.filter((_, line) => line > start && (line - start) % length === 0);
  const mean = (counts: Uint32Array): number => counts.reduce((sum, count) => sum + count, 0) / counts.length;
  return onLines.length > 0 && mean(onLines) > TOUCHING_SHARE * mean(joins);
}

function hasInk(image: RgbaImage, bank: Omit<FontBank, "characters">, column: number, row: number): boolean {
  for (let y = 0; y < bank.height; y++) {
    const start = (bank.y + row * bank.height + y) * image.width + bank.x + column * bank.width;
    for (let x = 0; x < bank.width; x++) if (isInk(image, start + x)) return true;
  }
  return false;
}
