// Lua values as JSON, for saves and for messages to the page, as Tiny writes its saves. What JSON cannot say (a key that
// is a number or a boolean, a string that is not UTF-8) is written as a string that starts with a zero character and a
// letter for its kind.

import { LuaFault } from "./errors.ts";
import type { Lua } from "./lua.ts";
import { numberToText } from "./numbers.ts";
import { heldFields, isOpaque } from "./objects.ts";
import { fromLuaString, toLuaString } from "./strings.ts";
import { toText } from "./text.ts";
import type { LuaObject, LuaTable, LuaValue } from "./values.ts";

const TAG = "\0";
const NUMBER_TAG = `${TAG}n`;
const BOOLEAN_TAG = `${TAG}b`;
const BYTES_TAG = `${TAG}s`;
/** Tables within tables. Far beyond any real save, and well within JavaScript's stack. */
const MAX_DEPTH = 500;
/** For the watchdog: what a table's entry costs, and how many bytes of text go by in a turn of a loop. */
const WORK_PER_ENTRY = 20;
const BYTES_PER_WORK = 2;
const PLAIN_TEXT = /^[ -~]*$/;
/** Plain text with no quote or backslash, which is its own JSON. */
const NEEDS_NO_ESCAPE = /^[ !#-[\]-~]*$/;

export interface EncodeOptions {
  /** What errors call the whole, such as "save". */
  noun: string;
  limit: { bytes: number; text: string };
}

export interface Encoded {
  text: string;
  /** The first part of the value that will not come back as it is, such as "value.hit is a function, ...". */
  loss?: string;
}

/** A key as an error spells it after its table. */
function pathStep(key: LuaValue): string {
  if (typeof key === "string") return `.${key}`;
  return typeof key === "number" ? `[${key}]` : "[?]";
}

/** A Lua string's JSON, as text. */
function escaped(bytes: string): string {
  const text = fromLuaString(bytes);
  const isText = !bytes.startsWith(TAG) && toLuaString(text) === bytes;
  return JSON.stringify(isText ? text : BYTES_TAG + bytes);
}

class Encoder {
  text = "";
  loss?: string;
  /** The size of `text` as UTF-8. */
  private bytes = 0;
  private readonly open = new Set<LuaTable>();
  private readonly path: LuaValue[] = [];

  constructor(
    private readonly lua: Lua,
    private readonly options: EncodeOptions,
  ) {}

  value(value: LuaValue): void {
    if (value === undefined) this.add("null");
    else if (typeof value === "boolean") this.add(`${value}`);
    else if (typeof value === "number") this.number(value);
    else if (typeof value === "string") this.string(value);
    else if (this.lua.isTable(value)) this.table(value);
    else this.string(this.nameOf(value, "is"));
  }

  private add(piece: string, bytes = piece.length): void {
    this.checkRoom(bytes);
    this.bytes += bytes;
    this.text += piece;
  }

  private checkRoom(bytes: number): void {
    const { noun, limit } = this.options;
    if (this.bytes + bytes > limit.bytes) throw new LuaFault(`${noun} too large (the limit is ${limit.text})`);
  }

  private get place(): string {
    return `value${this.path.map(pathStep).join("")}`;
  }

  private lose(what: string): void {
    this.loss ??= fromLuaString(`${this.place} ${what}`);
  }

  private nameOf(value: LuaObject, verb: string): string {
    this.lose(`${verb} a ${this.lua.typeOf(value)}, of which only the name is kept`);
    return toText(this.lua, value);
  }

  private number(value: number): void {
    if (Number.isFinite(value)) {
      this.add(Object.is(value, -0) ? "-0" : `${value}`);
      return;
    }
    throw new LuaFault(`${this.place} is ${numberToText(value)}, which cannot be saved`);
  }

  private string(bytes: string): void {
    this.checkRoom(bytes.length);
    this.lua.spend(bytes.length / BYTES_PER_WORK);
    if (NEEDS_NO_ESCAPE.test(bytes)) this.add(`"${bytes}"`);
    else {
      const json = escaped(bytes);
      this.add(json, toLuaString(json).length);
    }
  }

  private key(key: LuaValue): void {
    if (typeof key === "number") this.add(JSON.stringify(NUMBER_TAG + key));
    else if (typeof key === "boolean") this.add(JSON.stringify(BOOLEAN_TAG + key));
    else this.string(typeof key === "string" ? key : this.nameOf(key as LuaObject, "has a key that is"));
    this.add(":");
  }

  private table(table: LuaTable): void {
    if (this.open.has(table)) {
      this.lose("is a table inside itself, which becomes nil");
      this.add("null");
      return;
    }
    if (this.open.size >= MAX_DEPTH)
      throw new LuaFault(`${this.options.noun} nested too deeply (the limit is ${MAX_DEPTH} tables)`);
    this.open.add(table);
    const held = heldFields(this.lua, table);
    const keys = held ? [...held.keys()] : this.lua.keys(table);
    this.lua.spend(WORK_PER_ENTRY * (keys.length + 1));
    if (keys.length === 0 && !held && isOpaque(this.lua, table))
      this.lose("has all its fields from a metatable, so it becomes an empty table");
    const isList = keys.every((key, i) => key === i + 1);
    this.add(isList ? "[" : "{");
    keys.forEach((key, i) => {
      if (i > 0) this.add(",");
      if (!isList) this.key(key);
      this.path.push(key);
      this.value(held ? held.get(key) : this.lua.get(table, key));
      this.path.pop();
    });
    this.add(isList ? "]" : "}");
    this.open.delete(table);
  }
}

export function encodeJson(lua: Lua, value: LuaValue, options: EncodeOptions): Encoded {
  const encoder = new Encoder(lua, options);
  encoder.value(value);
  return { text: encoder.text, loss: encoder.loss };
}

/** A new copy of the value, or nothing if the text is not JSON. */
export function decodeJson(lua: Lua, text: string): { value: LuaValue } | undefined {
  lua.spend(text.length / BYTES_PER_WORK);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    return undefined;
  }
  return { value: fromJson(lua, json, 0) };
}

function fromJson(lua: Lua, json: unknown, depth: number): LuaValue {
  if (typeof json === "string") {
    lua.made(json);
    return fromJsonString(json);
  }
  if (typeof json !== "object") return json as number | boolean;
  // Nothing that was encoded here is so deep.
  if (json === null || depth >= MAX_DEPTH) return undefined;
  const table = lua.newTable();
  const put = (key: LuaValue, item: unknown): void => {
    lua.spend(WORK_PER_ENTRY);
    lua.set(table, key, fromJson(lua, item, depth + 1));
  };
  if (Array.isArray(json)) for (let i = 0; i < json.length; i++) put(i + 1, json[i]);
  else for (const key of Object.keys(json)) put(fromJsonString(key), (json as Record<string, unknown>)[key]);
  return table;
}

function fromJsonString(text: string): LuaValue {
  if (PLAIN_TEXT.test(text)) return text;
  const body = text.slice(NUMBER_TAG.length);
  if (text.startsWith(NUMBER_TAG) && !Number.isNaN(Number(body))) return Number(body);
  if (text.startsWith(BOOLEAN_TAG)) return body === "true";
  return text.startsWith(BYTES_TAG) ? body : toLuaString(text);
}
