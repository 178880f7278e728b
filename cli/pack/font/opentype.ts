// TrueType and OpenType fonts.
import { parse } from "opentype.js/dist/opentype.mjs";
import { explaining } from "../../user-error.ts";
import type { DrawnGlyph, FontFile } from "./font-file.ts";
import { flatten, inkedPixels } from "./outlines.ts";

const DEFAULT_SIZE = 16;
/** Ems above and below the baseline in which ink is looked for. */
const REACH = 3;

export function readOpenType(bytes: Uint8Array, file: string, size = DEFAULT_SIZE): FontFile {
  const reading = <T>(read: () => T): T => explaining(`Cannot read ${file} as a font`, read);
  const font = reading(() => parse(new Uint8Array(bytes).buffer));
  const draw = (character: string): DrawnGlyph | undefined => {
    const glyph = font.charToGlyph(character);
    if (glyph.index === 0) return undefined;
    const edges = flatten(glyph.getPath(0, 0, size).commands);
    const heights = edges.map(([[, y]]) => y);
    const top = Math.max(Math.floor(Math.min(...heights)), -REACH * size);
    const bottom = Math.min(Math.ceil(Math.max(...heights)), REACH * size);
    return {
      advance: Math.round(((glyph.advanceWidth ?? 0) * size) / font.unitsPerEm),
      pixels: inkedPixels(edges, top, bottom),
    };
  };
  return { size, draw: (character) => reading(() => draw(character)) };
}
