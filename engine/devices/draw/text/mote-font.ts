// The font "mote": proportional, in both cases, for Western and Central European languages. A letter with an accent is
// put together from the two, as Unicode takes it apart.
import { Font, type Glyph, glyphOf } from "./font.ts";
import { boxGlyph, maskOf } from "./masks.ts";
import { LOOKALIKES, STRIPS } from "./mote-glyphs.ts";

export const MOTE_FONT_NAME = "mote";

const LINE_HEIGHT = 11;
const CAPITAL = { top: 2, height: 7 };
const SMALL_LETTER_TOP = 4;
const BASELINE = CAPITAL.top + CAPITAL.height;
const SPACE_WIDTH = 3;
/** An accent over a capital starts a row above the line, and one that stands alone reaches back over a letter. */
const OVERHANG = 5;
/** An accent takes the place of the dot. */
const DOTLESS: Record<string, string> = { i: "ı", j: "ȷ" };

interface Picture {
  left: number;
  top: number;
  rows: string[];
}

function pictureOf(character: string): Picture | undefined {
  for (const [characters, top, ...rows] of STRIPS) {
    const place = characters.indexOf(character);
    if (place >= 0) return { left: 0, top, rows: rows.map((row) => row.split(" ")[place]) };
  }
  return undefined;
}

function inOne(pictures: Picture[], advance: number): Glyph {
  const left = Math.min(...pictures.map((picture) => picture.left));
  const top = Math.min(...pictures.map((picture) => picture.top));
  const right = Math.max(...pictures.map((picture) => picture.left + picture.rows[0].length));
  const bottom = Math.max(...pictures.map((picture) => picture.top + picture.rows.length));
  // At least a word wide, which is drawn fastest.
  const mask = maskOf(Math.max(right - left, 4), bottom - top, (x, y) =>
    pictures.some((picture) => picture.rows[top + y - picture.top]?.[left + x - picture.left] === "#"),
  );
  return glyphOf(mask, advance, left, top);
}

function accented(character: string): Glyph | undefined {
  const [base, mark, ...more] = character.normalize("NFD");
  const accent = mark === undefined || more.length > 0 ? undefined : pictureOf(mark);
  if (!accent) return undefined;
  const above = accent.top < BASELINE;
  const letter = pictureOf((above && DOTLESS[base]) || base);
  if (!letter) return undefined;
  const [width, accentWidth] = [letter.rows[0].length, accent.rows[0].length];
  const room = Math.max(width, above ? accentWidth : 0);
  letter.left = (room - width) >> 1;
  accent.left = above
    ? (room - accentWidth + 1) >> 1
    : Math.max((width - accentWidth + 1) >> 1, width - accentWidth - 1);
  if (above) accent.top -= SMALL_LETTER_TOP - letter.top - letter.rows.findIndex((row) => row.includes("#"));
  return inOne([letter, accent], room + 1);
}

function cut(character: string): Glyph | undefined {
  const picture = pictureOf(LOOKALIKES[character] ?? character);
  if (!picture) return accented(character);
  const { length } = picture.rows[0];
  // An accent that follows its letter, as some keyboards and file systems write it, goes back over a small letter.
  return /\p{M}/u.test(character) ? inOne([{ ...picture, left: -3 - (length >> 1) }], 0) : inOne([picture], length + 1);
}

export function moteFont(): Font {
  const box = boxGlyph(CAPITAL.height, CAPITAL.top);
  return new Font({
    name: MOTE_FONT_NAME,
    lineHeight: LINE_HEIGHT,
    spaceWidth: SPACE_WIDTH,
    overhang: OVERHANG,
    cut,
    box,
  });
}
