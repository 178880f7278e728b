import type { Sheet } from "../sheet.ts";

const ASCII_SIZE = 128;
/** Controls, such as a tab, and marks that only steer layout or choose a character's form. No font need have them. */
const INVISIBLE = /[\p{Cc}\p{Default_Ignorable_Code_Point}]/u;
const SPACES = /[\u00a0\u2000-\u200a\u202f\u3000]/;
/** A game may show any text at all, so only the first few characters that a font lacks are reported. */
const MOST_REPORTED = 10;

/** What is drawn for one character. */
export interface Glyph {
  /** 0xff where there is ink and 0 elsewhere, so that a word of it is a mask. Without one, the glyph is a space. */
  mask: Sheet | undefined;
  /** How far the pen moves. */
  width: number;
  /** From the pen, which is at the top of the line, to the mask's top left. */
  left: number;
  top: number;
  /** Kept by `drawEnlarged`. */
  enlarged: Sheet[];
}

export function glyphOf(mask: Sheet | undefined, width: number, left = 0, top = 0): Glyph {
  return { mask, width, left, top, enlarged: [] };
}

export interface Typeface {
  /** A Lua string. */
  name: string;
  lineHeight: number;
  spaceWidth: number;
  /** How far ink may lie outside its character's place in the line. */
  overhang: number;
  /** Asked once for each character that it has, at its first use, since a font may hold thousands. */
  cut(character: string): Glyph | undefined;
  /** Drawn for a character that it lacks. Without it, as in Tiny, such a character takes no room. */
  box?: Glyph;
}

export class Font {
  readonly name: string;
  readonly lineHeight: number;
  readonly overhang: number;
  /** Hears once of each character that the font lacks. */
  onMissing?: (character: string) => void;
  private readonly ascii = new Array<Glyph | undefined>(ASCII_SIZE).fill(undefined);
  private readonly others = new Map<number, Glyph>();
  private reported = 0;
  private readonly space: Glyph;
  private readonly nothing = glyphOf(undefined, 0);

  constructor(private readonly face: Typeface) {
    this.name = face.name;
    this.lineHeight = face.lineHeight;
    this.overhang = face.overhang;
    this.space = this.ascii[" ".charCodeAt(0)] = glyphOf(undefined, face.spaceWidth);
  }

  glyph(codePoint: number): Glyph {
    return (codePoint < ASCII_SIZE ? this.ascii[codePoint] : this.others.get(codePoint)) ?? this.find(codePoint);
  }

  private find(codePoint: number): Glyph {
    const { face } = this;
    const character = String.fromCodePoint(codePoint);
    let glyph = face.cut(character);
    if (!glyph && INVISIBLE.test(character)) glyph = this.nothing;
    if (!glyph && face.box && SPACES.test(character)) glyph = this.space;
    if (!glyph) {
      glyph = face.box ?? this.nothing;
      if (this.reported >= MOST_REPORTED) return glyph;
      this.reported++;
      this.onMissing?.(character);
    }
    if (codePoint < ASCII_SIZE) this.ascii[codePoint] = glyph;
    else this.others.set(codePoint, glyph);
    return glyph;
  }
}
