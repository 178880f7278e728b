// What a register may hold, as far as finding a game's modules needs to know. Strings are Lua strings.
import type { Literal, Proto } from "../../../engine/lua/bytecode.ts";

/** Stands for any text within a string that is put together at run time. It is no byte, so no Lua string has it. */
export const ANY_TEXT = "\u0100";
/** More choices than this count as any text, so that a long chain of `..` stays cheap. */
const MOST_TEXTS = 32;

export interface Value {
  /** The strings that it may be. */
  texts: readonly string[];
  /** The parts of the standard library that it may be, such as "require" or "package.preload". */
  builtins: readonly string[];
  /** The function that it was just made from. */
  closure?: Proto;
}

export const NOTHING: Value = { texts: [], builtins: [] };
export const UNKNOWN: Value = { texts: [ANY_TEXT], builtins: [] };

function textValue(texts: string[]): Value {
  const tidy = new Set(texts.map((text) => text.replace(/\u0100+/g, ANY_TEXT)));
  return tidy.size > MOST_TEXTS ? UNKNOWN : { texts: [...tidy], builtins: [] };
}

export function literal(constant: Literal): Value {
  if (typeof constant === "string") return { texts: [constant], builtins: [] };
  if (typeof constant !== "number") return NOTHING;
  return Number.isInteger(constant) ? textValue([String(constant)]) : UNKNOWN;
}

export function builtins(names: readonly string[]): Value {
  return { texts: [ANY_TEXT], builtins: names };
}

/** Gives `a` itself if `b` adds nothing to it. */
export function either(a: Value, b: Value): Value {
  if (a === b) return a;
  const texts = a.texts.includes(ANY_TEXT) ? [] : b.texts.filter((text) => !a.texts.includes(text));
  const names = b.builtins.filter((name) => !a.builtins.includes(name));
  if (texts.length === 0 && names.length === 0) return a;
  return { texts: textValue([...a.texts, ...texts]).texts, builtins: [...a.builtins, ...names] };
}

export function concatenated(a: Value, b: Value): Value {
  return textValue(a.texts.flatMap((start) => b.texts.map((end) => start + end)));
}

/** What `string.format` may make of a format. */
export function formatted(format: Value): Value {
  return textValue(format.texts.map((text) => text.replace(/%[-+ #\d.]*./g, ANY_TEXT)));
}

/** A test of whether a string is one that `pattern`, with its `ANY_TEXT`s, may be. */
export function matches(pattern: string, text: string): boolean {
  const [start, ...pieces] = pattern.split(ANY_TEXT);
  const end = pieces.pop();
  if (end === undefined) return text === start;
  let at = start.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(start) && text.endsWith(end) && at <= text.length - end.length;
}
