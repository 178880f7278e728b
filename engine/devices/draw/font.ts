import type { FontBank, PackedFont } from "../../cartridge/cartridge.ts";
import type { IndexImage } from "../../cartridge/image.ts";
import { toLuaString } from "../../lua/strings.ts";
import { Sheet, wrap } from "./sheet.ts";

const SPACE_WITHOUT_BANKS = 4;
const ASCII_SIZE = 128;
/** These ask for the text or the emoji form of the character before them, and take no cell. */
const VARIATION_SELECTORS = /[\ufe0e\ufe0f]/g;

/** What is drawn for one character. */
export interface Glyph {
  /** 0xff where there is ink and 0 elsewhere, so that a word of it is a mask. Without one, the glyph is a space. */
  mask?: Sheet;
  width: number;
  /** Kept by `drawEnlarged`. */
  enlarged: Sheet[];
}

interface Cell {
  bank: FontBank;
  column: number;
  row: number;
}

export class Font {
  /** A Lua string. */
  readonly name: string;
  readonly lineHeight: number;
  /** By code point. Glyphs are cut out at their first use, since a font may list thousands. */
  private readonly cells = new Map<number, Cell>();
  private readonly ascii = new Array<Glyph | undefined>(ASCII_SIZE).fill(undefined);
  private readonly others = new Map<number, Glyph>();
  private readonly image: IndexImage;

  constructor({ name, image, banks, spaceWidth }: PackedFont, lineHeight?: number) {
    this.name = toLuaString(name);
    this.image = image;
    this.lineHeight = lineHeight ?? Math.max(0, ...banks.map((bank) => bank.height));
    for (const bank of banks.toReversed()) {
      bank.characters.forEach((characters, row) => {
        [...characters.replace(VARIATION_SELECTORS, "")].forEach((character, column) => {
          this.cells.set(character.codePointAt(0) as number, { bank, column, row });
        });
      });
    }
    const space = spaceWidth ?? (banks.length > 0 ? Math.floor(banks[0].width / 2) : SPACE_WITHOUT_BANKS);
    this.ascii[" ".charCodeAt(0)] = { mask: undefined, width: space, enlarged: [] };
  }

  glyph(codePoint: number): Glyph | undefined {
    return (codePoint < ASCII_SIZE ? this.ascii[codePoint] : this.others.get(codePoint)) ?? this.cut(codePoint);
  }

  /** Draws one character as another. */
  alias(character: string, drawnAs: string): void {
    const cell = this.cells.get(drawnAs.charCodeAt(0));
    if (cell) this.cells.set(character.charCodeAt(0), cell);
  }

  private cut(codePoint: number): Glyph | undefined {
    const cell = this.cells.get(codePoint);
    if (!cell) return undefined;
    const { bank, column, row } = cell;
    const { pixels, width, height } = this.image;
    const mask = Sheet.blank(bank.width, bank.height);
    for (let y = 0; y < bank.height; y++) {
      const start = wrap(bank.y + row * bank.height + y, height) * width;
      for (let x = 0; x < bank.width; x++) {
        if (pixels[start + wrap(bank.x + column * bank.width + x, width)] !== 0) mask.pixels[y * bank.width + x] = 0xff;
      }
    }
    const glyph = { mask, width: bank.width, enlarged: [] };
    if (codePoint < ASCII_SIZE) this.ascii[codePoint] = glyph;
    else this.others.set(codePoint, glyph);
    return glyph;
  }
}
