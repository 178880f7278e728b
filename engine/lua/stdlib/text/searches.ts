// What find, match, gmatch and gsub do with the matcher.
import { checkNumber, checkText } from "../../binding/params.ts";
import { CompiledCache } from "../../compiled-cache.ts";
import { LuaFault } from "../../errors.ts";
import type { Lua } from "../../lua.ts";
import { numberToText } from "../../numbers.ts";
import { TextBuilder } from "../../strings.ts";
import type { LuaTable, LuaValue } from "../../values.ts";
import { Matcher } from "./matcher.ts";
import type { Pattern } from "./pattern.ts";

/** Text, and the digits of `%0` to `%9`. */
type Template = (string | number)[];

/** The start and the end that come before the captures of each match in the list from `scan`. */
const BOUNDS = 2;
const BAD_ESCAPE = -1;

function parseTemplate(text: string): Template {
  const parts = text.split(/(%.?)/s).map((part, i) => {
    if (i % 2 === 0) return part;
    return part === "%%" ? "%" : /\d/.test(part) ? Number(part[1]) : BAD_ESCAPE;
  });
  return parts.filter((part) => part !== "");
}

/** From 0, for a Lua position that counts from 1, or from the end when it is negative. */
export function startIndex(position: number, length: number): number {
  return Math.max(position < 0 ? length + position : position - 1, 0);
}

/** Where a `gmatch` has got to. */
export interface Walk {
  subject: string;
  pattern: string;
  from: number;
  compiled?: Pattern;
}

export class Searches {
  private readonly matcher: Matcher;
  private readonly templates: CompiledCache<Template>;

  constructor(private readonly lua: Lua) {
    this.matcher = new Matcher((units) => lua.spend(units));
    this.templates = new CompiledCache((text) => {
      lua.spend(text.length);
      return text.includes("%") ? parseTemplate(checkText("replacement", text, lua)) : [text];
    });
  }

  find(subject: string, source: string, init: number, plain: boolean): LuaValue {
    const { lua, matcher } = this;
    const from = startIndex(init, subject.length);
    if (from > subject.length) return undefined;
    const pattern = plain ? undefined : matcher.patterns.get(source);
    if (!pattern || pattern.plain) {
      const at = matcher.findPlain(subject, source, from);
      return at < 0 ? undefined : lua.pair(at + 1, at + source.length);
    }
    if (!matcher.search(subject, pattern, from)) return undefined;
    if (pattern.captureCount === 0) return lua.pair(matcher.start + 1, matcher.end);
    return lua.results(matcher.captures(pattern.captureCount, [matcher.start + 1, matcher.end]));
  }

  match(subject: string, source: string, init: number): LuaValue {
    const pattern = this.matcher.patterns.get(source);
    return this.matcher.search(subject, pattern, startIndex(init, subject.length)) ? this.found(pattern) : undefined;
  }

  beginWalk(subject: string, source: string): Walk {
    // An anchor would stop the walk, so Lua reads it as a character.
    const pattern = source[0] === "^" ? `%${source}` : source;
    return { subject, pattern, from: 0, compiled: this.matcher.patterns.get(pattern) };
  }

  nextMatch(walk: Walk): LuaValue {
    const { matcher } = this;
    walk.compiled ??= matcher.patterns.get(walk.pattern);
    if (!matcher.search(walk.subject, walk.compiled, walk.from)) return undefined;
    walk.from = this.resumeAt();
    return this.found(walk.compiled);
  }

  /** The new text and the number of matches. */
  replace(subject: string, source: string, replacement: string, limit: number): LuaValue {
    const { matcher } = this;
    const pattern = matcher.patterns.get(source);
    const template = this.templates.get(replacement);
    const most = pattern.anchored ? Math.min(limit, 1) : limit;
    const text = new TextBuilder();
    let copied = 0;
    let count = 0;
    for (let from = 0; count < most && matcher.search(subject, pattern, from); count++) {
      text.add(subject.slice(copied, matcher.start));
      for (const part of template) text.add(typeof part === "string" ? part : this.expand(subject, part));
      this.lua.spend(template.length);
      copied = matcher.end;
      from = this.resumeAt();
    }
    text.add(subject.slice(copied));
    return this.lua.pair(count === 0 ? subject : this.lua.made(text.text()), count);
  }

  /** A list of the start, the end and the captures of each match in turn; and how many entries a match has. With no match, nil and the text. */
  scan(subject: string, source: string, limit: number): LuaValue {
    const { lua, matcher } = this;
    const pattern = matcher.patterns.get(source);
    const most = pattern.anchored ? Math.min(limit, 1) : limit;
    const captureCount = pattern.captureCount || 1;
    let list: LuaTable | undefined;
    let size = 0;
    for (let from = 0, count = 0; count < most && matcher.search(subject, pattern, from); count++) {
      list ??= lua.newTable();
      lua.set(list, ++size, matcher.start);
      lua.set(list, ++size, matcher.end);
      for (let i = 0; i < captureCount; i++) lua.set(list, ++size, matcher.capture(i));
      from = this.resumeAt();
    }
    return list === undefined ? lua.pair(undefined, subject) : lua.pair(list, BOUNDS + captureCount);
  }

  /** As `replace`, from a list that `scan` gave, with each match's replacement in place of its first capture. */
  splice(subject: string, list: LuaTable, stride: number): LuaValue {
    const { lua } = this;
    const size = lua.length(list);
    const text = new TextBuilder();
    let copied = 0;
    // A loaded state may hold any list and any stride.
    const bound = (at: number): number => checkNumber("found", lua.get(list, at), lua);
    for (let at = 1; at < size; at += Math.max(stride, 1)) {
      lua.spend(1);
      const value = lua.get(list, at + BOUNDS);
      if (value === false) continue;
      const piece = typeof value === "number" ? numberToText(value) : value;
      if (typeof piece !== "string") throw new LuaFault(`invalid replacement value (a ${lua.typeOf(value)})`);
      text.add(subject.slice(copied, bound(at)));
      copied = bound(at + 1);
      text.add(piece);
    }
    text.add(subject.slice(copied));
    return lua.pair(lua.made(text.text()), size / stride);
  }

  private resumeAt(): number {
    const { start, end } = this.matcher;
    return end === start ? end + 1 : end;
  }

  private found({ captureCount }: Pattern): LuaValue {
    const { lua, matcher } = this;
    if (captureCount <= 1) return matcher.capture(0);
    if (captureCount === 2) return lua.pair(matcher.capture(0), matcher.capture(1));
    return lua.results(matcher.captures(captureCount, []));
  }

  private expand(subject: string, digit: number): string {
    const { matcher } = this;
    if (digit === BAD_ESCAPE) throw new LuaFault("invalid use of '%' in replacement string");
    return digit === 0 ? subject.slice(matcher.start, matcher.end) : `${matcher.capture(digit - 1)}`;
  }
}
