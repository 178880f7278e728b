// Palettes as Lospec, GIMP, Aseprite and Paint Shop Pro save them.
import { hexColor } from "../pack/image/palettes.ts";
import { UserError } from "../user-error.ts";

export const PALETTE_FILE = /\.(hex|gpl|pal)$/i;

/** A raw palette is red, green and blue bytes for 16, 64 or 256 colours, with nothing around them. */
const RAW_LENGTHS = [16, 64, 256].map((count) => count * 3);
const HEX_LINE = /^#?([\da-f]{6})([\da-f]{2})?$/i;
const NUMBERS_LINE = /^(\d+)\s+(\d+)\s+(\d+)(?:\s+(\d+))?(?:\s|$)/;

/** Red, green, blue and perhaps alpha. */
type Channels = number[];

interface Line {
  text: string;
  /** Refuses the file for this line. */
  fail(wanted: string): never;
}

/** Only the names of colours can be beyond ASCII, and those are not read, so any encoding of them will do. */
function linesOf(bytes: Uint8Array, file: string): Line[] {
  const lines = new TextDecoder().decode(bytes).split(/\r\n?|\n/);
  return lines
    .map((text, index) => ({
      text: text.trim(),
      fail(wanted: string): never {
        throw new UserError(`${file}:${index + 1}: this line must be ${wanted}.`);
      },
    }))
    .filter(({ text }) => text !== "");
}

function hexChannels(line: Line): Channels {
  const [, rgb, alpha = "ff"] = HEX_LINE.exec(line.text) ?? line.fail("a colour such as ff8800");
  return [...Buffer.from(rgb + alpha, "hex")];
}

function decimalChannels(line: Line, hasAlpha: boolean): Channels {
  const [, red, green, blue, alpha = "255"] = NUMBERS_LINE.exec(line.text) ?? [];
  const channels = [red, green, blue, hasAlpha ? alpha : "255"].map(Number);
  return channels.every((value) => value <= 255) ? channels : line.fail("red, green and blue, each from 0 to 255");
}

/** A fourth number is the start of the colour's name, unless Aseprite's "Channels" line makes it alpha. */
function gimpColors(lines: Line[]): Channels[] {
  const hasAlpha = lines.some(({ text }) => /^Channels:\s*RGBA/.test(text));
  return lines.filter(({ text }) => !/^(#|\w+:)/.test(text)).map((line) => decimalChannels(line, hasAlpha));
}

function jascColors([_version, count, ...lines]: Line[], file: string): Channels[] {
  if (!(lines.length >= Number(count?.text))) throw new UserError(`${file} has fewer colours than it says.`);
  return lines.slice(0, Number(count.text)).map((line) => decimalChannels(line, true));
}

/** Microsoft's: the "data" chunk holds a version, a count, and four bytes a colour, of which the last is flags. */
function riffColors(bytes: Buffer, file: string): Channels[] {
  for (let at = 12; at + 12 <= bytes.length; at += 8 + 2 * Math.ceil(bytes.readUInt32LE(at + 4) / 2)) {
    if (bytes.toString("latin1", at, at + 4) !== "data") continue;
    const [start, count] = [at + 12, bytes.readUInt16LE(at + 10)];
    if (start + 4 * count <= bytes.length) return triples(bytes.subarray(start, start + 4 * count), 4);
  }
  throw new UserError(`${file} is damaged or cut short.`);
}

function triples(bytes: Uint8Array, stride: number): Channels[] {
  return Array.from({ length: bytes.length / stride }, (_, at) => [...bytes.subarray(at * stride, at * stride + 3)]);
}

function channelsIn(bytes: Buffer, file: string): Channels[] {
  if (/^RIFF.{4}PAL /s.test(bytes.toString("latin1", 0, 12))) return riffColors(bytes, file);
  const lines = linesOf(bytes, file);
  const first = lines[0]?.text ?? "";
  if (first.startsWith("GIMP Palette")) return gimpColors(lines.slice(1));
  if (first === "JASC-PAL") return jascColors(lines.slice(1), file);
  if (HEX_LINE.test(first)) return lines.map(hexChannels);
  if (/\.pal$/i.test(file) && RAW_LENGTHS.includes(bytes.length)) return triples(bytes, 3);
  if (bytes.includes(0)) throw new UserError(`${file} is not UTF-8 text; if it is a palette, save it again as UTF-8.`);
  if (/\.hex$/i.test(file)) return lines.map(hexChannels);
  throw new UserError(`${file} is not a palette that Mote knows: GIMP's, JASC's, RIFF, raw RGB or a list in hex.`);
}

/** `#RRGGBB` in the file's order, each once, without those that are wholly transparent. */
export function readPaletteFile(bytes: Uint8Array, file: string): string[] {
  const visible = channelsIn(Buffer.from(bytes), file).filter(([, , , alpha]) => alpha !== 0);
  if (visible.length === 0) throw new UserError(`${file} has no colours.`);
  return [...new Set(visible.map(([red, green, blue]) => hexColor((red << 16) | (green << 8) | blue)))];
}
