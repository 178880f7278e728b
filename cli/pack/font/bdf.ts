// Adobe's Glyph Bitmap Distribution Format, in which most classic pixel fonts come.
import { explaining, UserError } from "../../user-error.ts";
import type { DrawnGlyph, FontFile } from "./font-file.ts";
import type { Point } from "./outlines.ts";

const BITS_A_DIGIT = 4;
const LAST_BYTE = 0xff;

/** The numbers after a keyword that starts a line. */
function numbersAfter(keyword: string, text: string): number[] {
  const line = new RegExp(`^[ \\t]*${keyword}[ \\t]+(.*)`, "m").exec(text)?.[1];
  return line?.trim().split(/\s+/).map(Number) ?? [];
}

/** Gives the character for each of the font's own codes. */
function characterSet(header: string, file: string): (code: number) => string {
  const [registry = "ISO10646", encoding] = ["REGISTRY", "ENCODING"].map((part) =>
    new RegExp(`^CHARSET_${part}\\s+"(.*)"`, "m").exec(header)?.[1].toUpperCase(),
  );
  const name = `${registry}-${encoding}`;
  if (/^(ISO10646|ISO646|FONTSPECIFIC|ISO8859-1$|-)/.test(name)) return (code) => String.fromCodePoint(code);
  const advice = `${file} is in the character set ${name}; save it as Unicode (ISO10646)`;
  const decoder = explaining(advice, () => new TextDecoder(name));
  return (code) => (code <= LAST_BYTE ? decoder.decode(Uint8Array.of(code)) : "");
}

function readGlyph(entry: string, defaultAdvance: number | undefined, scale: number): DrawnGlyph | undefined {
  const [width, height, left, bottom] = numbersAfter("BBX", entry);
  const [advance = defaultAdvance] = numbersAfter("DWIDTH", entry);
  const rows = /^[ \t]*BITMAP\s([\s\da-f]*)ENDCHAR/im.exec(entry)?.[1].match(/\S+/g) ?? [];
  if (advance === undefined || !Number.isInteger(width + left + bottom + advance) || rows.length !== height)
    return undefined;
  const pixels: Point[] = [];
  for (const [y, digits] of rows.entries()) {
    const bits = [...digits]
      .map((digit) => Number.parseInt(digit, 16).toString(2).padStart(BITS_A_DIGIT, "0"))
      .join("");
    for (let x = bits.indexOf("1"); x >= 0 && x < width; x = bits.indexOf("1", x + 1)) {
      for (let part = 0; part < scale * scale; part++) {
        pixels.push([(left + x) * scale + (part % scale), (y - height - bottom) * scale + Math.floor(part / scale)]);
      }
    }
  }
  return { advance: advance * scale, pixels };
}

/** A bitmap has one size of its own, and can be made a whole number of times larger. */
export function readBdf(bytes: Uint8Array, file: string, wantedSize?: number): FontFile {
  // The format is ASCII, but its comments and notices are in anything.
  const [header, ...entries] = Buffer.from(bytes)
    .toString("latin1")
    .split(/^[ \t]*STARTCHAR\b/m);
  const [ownSize = numbersAfter("SIZE", header)[0]] = numbersAfter("PIXEL_SIZE", header);
  if (!header.includes("STARTFONT") || !(ownSize >= 1)) throw new UserError(`${file} is not a BDF font.`);
  if (!entries.at(-1)?.includes("ENDFONT")) throw new UserError(`${file} is cut short: ENDFONT is missing.`);
  const size = wantedSize ?? ownSize;
  if (size % ownSize !== 0) {
    throw new UserError(
      `${file} is a bitmap of size ${ownSize}, so its size can be ${ownSize}, ${2 * ownSize} and so on, but not ${size}.`,
    );
  }
  const characterOf = characterSet(header, file);
  const byCharacter = new Map<string, string>();
  for (const entry of entries) {
    const [code] = numbersAfter("ENCODING", entry);
    if (code >= 0)
      byCharacter.set(
        explaining(`${file} is damaged`, () => characterOf(code)),
        entry,
      );
  }
  const draw = (character: string): DrawnGlyph | undefined => {
    const entry = byCharacter.get(character);
    if (entry === undefined) return undefined;
    const glyph = readGlyph(entry, numbersAfter("DWIDTH", header)[0], size / ownSize);
    if (!glyph) throw new UserError(`${file} is damaged, in the glyph for "${character}".`);
    return glyph;
  };
  return { size, draw };
}
