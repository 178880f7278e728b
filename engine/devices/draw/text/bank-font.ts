// A font of the manifest's: images cut into cells.
import type { FontBank, PackedFont } from "../../../cartridge/cartridge.ts";
import { toLuaString } from "../../../lua/strings.ts";
import { wrap } from "../sheet.ts";
import { type Glyph, glyphOf, type Typeface } from "./font.ts";
import { boxGlyph, maskOf } from "./masks.ts";

const SPACE_WITHOUT_BANKS = 4;
/** These ask for the text or the emoji form of the character before them, and take no cell. */
const VARIATION_SELECTORS = /[\ufe0e\ufe0f]/g;
/** The share of the rows above the baseline that a missing character's box takes. */
const BOX_SHARE = 0.75;

interface Cell {
  bank: FontBank;
  column: number;
  row: number;
  advance: number;
}

function cellsOf(banks: readonly FontBank[]): Map<string, Cell> {
  const cells = new Map<string, Cell>();
  for (const bank of banks.toReversed()) {
    let count = 0;
    bank.characters.forEach((characters, row) => {
      [...characters.replace(VARIATION_SELECTORS, "")].forEach((character, column) => {
        cells.set(character, { bank, column, row, advance: bank.advances?.[count++] ?? bank.width });
      });
    });
  }
  return cells;
}

export function bankTypeface({ name, image, banks, spaceWidth }: PackedFont): Typeface {
  const cells = cellsOf(banks);
  const baseline = banks.find((bank) => bank.baseline !== undefined)?.baseline;
  const topOf = (bank: FontBank): number => (baseline ?? 0) - (bank.baseline ?? baseline ?? 0);
  const cut = (character: string): Glyph | undefined => {
    const cell = cells.get(character);
    if (!cell) return undefined;
    const { bank, column, row, advance } = cell;
    const { pixels, width, height } = bank.image ?? image;
    const [left, top] = [bank.x + column * bank.width, bank.y + row * bank.height];
    const mask = maskOf(
      bank.width,
      bank.height,
      (x, y) => pixels[wrap(top + y, height) * width + wrap(left + x, width)] !== 0,
    );
    return glyphOf(mask, advance, 0 - (bank.left ?? 0), topOf(bank));
  };
  const proportional = banks.filter((bank) => bank.advances);
  // What the packer adds for the game's text must not move the lines that were there.
  const lineHeight = Math.max(0, ...banks.map((bank) => (bank.image ? 0 : bank.height)));
  const boxHeight = Math.ceil((baseline ?? lineHeight) * BOX_SHARE);
  return {
    name: toLuaString(name),
    lineHeight,
    spaceWidth: spaceWidth ?? (banks.length > 0 ? Math.floor(banks[0].width / 2) : SPACE_WITHOUT_BANKS),
    overhang: Math.max(0, ...proportional.map((bank) => Math.max(bank.width, bank.height))),
    cut,
    box: proportional.length > 0 ? boxGlyph(boxHeight, (baseline ?? lineHeight) - boxHeight) : undefined,
  };
}
