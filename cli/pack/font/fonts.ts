import type { PackedFont } from "../../../engine/cartridge/cartridge.ts";
import { UserError } from "../../user-error.ts";
import type { PackContext } from "../context.ts";
import { manifestKey } from "../manifest.ts";
import { packImage } from "../sheets/image.ts";

/** One for each cell of a row. A variation selector takes none. */
const CELL = /\P{Variation_Selector}/gu;

function readAdvances(rows: readonly string[], characters: readonly string[], origin: string): number[] {
  return characters.flatMap((row, index) => {
    const numbers = rows[index]?.match(/\S+/g)?.map(Number) ?? [];
    const cells = row.match(CELL)?.length ?? 0;
    if (numbers.length === cells && numbers.every((number) => Number.isSafeInteger(number) && number >= 0))
      return numbers;
    throw new UserError(
      `${origin}: row ${index + 1} of "advances" must have ${cells} whole numbers, one for each of "${row}".`,
    );
  });
}

export function packFonts(context: PackContext): PackedFont[] {
  return context.settings.fonts.map(({ name, spritesheet, spaceWidth, banks }, index) => {
    const origin = manifestKey("fonts", index);
    return {
      name,
      spaceWidth,
      banks: banks.map((bank) => ({
        ...bank,
        advances: bank.advances && readAdvances(bank.advances, bank.characters, origin),
      })),
      // A glyph is drawn in the colour of the text, so its own colours are of no concern.
      image: packImage(context, spritesheet, origin, { anyColors: true }),
    };
  });
}
