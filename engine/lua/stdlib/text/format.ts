// string.format: a format is parsed once into directives, each with the text that comes before it.

import { checkNumber, longString } from "../../binding/params.ts";
import { CompiledCache } from "../../compiled-cache.ts";
import { LuaFault } from "../../errors.ts";
import type { Lua } from "../../lua.ts";
import { numberToText } from "../../numbers.ts";
import { checkStringLength, SLICE_BYTES, TextBuilder } from "../../strings.ts";
import { toText } from "../../text.ts";
import type { LuaValue } from "../../values.ts";
import { fixed, general, hexadecimal, scientific, whole } from "./digits.ts";

interface Directive {
  before: string;
  /** The conversion's letter, in lower case. */
  letter: string;
  upper: boolean;
  flags: string;
  /** Whether `#` is among them. */
  isMarked: boolean;
  /** For a whole number. */
  radix: number | undefined;
  width: number;
  precision: number | undefined;
  /** Whether it has nothing but its letter. */
  bare: boolean;
  /** What errors call its argument. */
  argument: string;
}

interface Format {
  directives: Directive[];
  after: string;
}

const DIRECTIVE = /%%|%([-+ #0]{0,5})(\d{0,2})(\.\d{0,2})?(.?)/gs;
const DEFAULT_PRECISION = 6;
const RADIXES = new Map(Object.entries({ d: 10, i: 10, u: 10, o: 8, x: 16 }));
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what must be escaped.
const NEEDS_ESCAPE = /["\\\x00-\x1f\x7f]/g;

function parseFormat(text: string, lua: Lua): Format {
  const directives: Directive[] = [];
  let before = "";
  let copied = 0;
  for (const found of text.matchAll(DIRECTIVE)) {
    const [spelling, flags, width, precision, letter] = found;
    before += text.slice(copied, found.index);
    lua.spend(found.index + spelling.length - copied);
    copied = found.index + spelling.length;
    if (spelling === "%%") {
      before += "%";
      continue;
    }
    if (!/[aAcdeEfgGioqsuxX]/.test(letter)) throw new LuaFault(`invalid option '${spelling}' in the format`);
    directives.push({
      before,
      letter: letter.toLowerCase(),
      upper: letter < "a",
      flags,
      isMarked: flags.includes("#"),
      radix: RADIXES.get(letter.toLowerCase()),
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision.slice(1)),
      bare: spelling.length === 2,
      argument: `#${directives.length + 2}`,
    });
    before = "";
  }
  return { directives, after: before + text.slice(copied) };
}

function pad(text: string, { flags, width }: Directive): string {
  if (text.length >= width) return text;
  return flags.includes("-") ? text.padEnd(width) : text.padStart(width);
}

/** Puts the sign, the prefix and the padding around a number's digits. */
function dress(directive: Directive, negative: boolean, prefix: string, digits: string, mayFill: boolean): string {
  const { flags, width, upper } = directive;
  if (flags === "" && width === 0 && !upper) return negative ? `-${prefix}${digits}` : prefix + digits;
  const lead = (negative ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "") + prefix;
  const fills = mayFill && flags.includes("0") && !flags.includes("-");
  const text = fills ? lead + digits.padStart(width - lead.length, "0") : pad(lead + digits, directive);
  return upper ? text.toUpperCase() : text;
}

function formatInteger(directive: Directive, value: number, radix: number): string {
  const { isMarked, letter, precision } = directive;
  if (!Number.isFinite(value)) throw new LuaFault("number has no integer representation", directive.argument);
  const size = Math.abs(Math.trunc(value));
  let digits = precision === 0 && size === 0 ? "" : whole(size, radix);
  if (precision) digits = digits.padStart(precision, "0");
  if (isMarked && letter === "o" && digits[0] !== "0") digits = `0${digits}`;
  return dress(directive, value <= -1, isMarked && letter === "x" && size ? "0x" : "", digits, precision === undefined);
}

function realDigits({ letter, isMarked, precision }: Directive, size: number): string {
  if (letter === "a") return hexadecimal(size, precision);
  const decimals = precision ?? DEFAULT_PRECISION;
  if (letter === "g") return general(size, decimals, isMarked);
  return letter === "f" ? fixed(size, decimals) : scientific(size, decimals);
}

function formatReal(directive: Directive, value: number): string {
  const negative = value < 0 || Object.is(value, -0);
  const size = Math.abs(value);
  if (!Number.isFinite(size)) return dress(directive, negative, "", numberToText(size), false);
  const isHexadecimal = directive.letter === "a";
  let digits = realDigits(directive, size);
  if (directive.isMarked && !digits.includes(".")) digits = digits.replace(/(?=[ep][+-]|$)/, ".");
  return dress(directive, negative, isHexadecimal ? "0x" : "", digits, true);
}

function escaped(character: string, next: string): string {
  const code = `${character.charCodeAt(0)}`;
  if ('"\\\n'.includes(character)) return `\\${character}`;
  return `\\${next >= "0" && next <= "9" ? code.padStart(3, "0") : code}`;
}

function quote(text: string, lua: Lua): string {
  const quoted = new TextBuilder();
  for (let from = 0; from < text.length; from += SLICE_BYTES) {
    const slice = text.slice(from, from + SLICE_BYTES);
    lua.spend(slice.length);
    quoted.add(slice.replace(NEEDS_ESCAPE, (character, at: number) => escaped(character, text[from + at + 1])));
  }
  return `"${quoted.text()}"`;
}

export class Formatter {
  private readonly formats: CompiledCache<Format>;

  constructor(private readonly lua: Lua) {
    this.formats = new CompiledCache((text) => parseFormat(text, lua));
  }

  format(format: string, values: readonly LuaValue[]): string {
    const { directives, after } = this.formats.get(format);
    if (values.length < directives.length) throw new LuaFault("no value", directives[values.length].argument);
    let text = "";
    for (let i = 0; i < directives.length; i++) {
      const directive = directives[i];
      const value = values[i];
      const piece =
        typeof value === "string" && directive.bare && directive.letter === "s"
          ? value
          : this.convert(directive, value);
      checkStringLength(text.length + directive.before.length + piece.length + after.length);
      text += directive.before + piece;
    }
    return text + after;
  }

  private convert(directive: Directive, value: LuaValue): string {
    const { lua } = this;
    const { letter, argument, radix } = directive;
    if (letter === "d" && directive.bare && Number.isSafeInteger(value)) return `${value as number}`;
    if (letter === "s") return pad(toText(lua, value).slice(0, directive.precision), directive);
    if (letter === "q") return quote(longString(argument).read(value, lua), lua);
    const number = checkNumber(argument, value, lua);
    if (letter === "c") return pad(String.fromCharCode(number & 0xff), directive);
    return radix ? formatInteger(directive, number, radix) : formatReal(directive, number);
  }
}
