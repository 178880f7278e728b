// A save is JSON, as Tiny writes it. What JSON cannot say (a key that is a number or a boolean, a string that is not
// UTF-8) is written as a string that starts with a zero character and a letter for its kind.
import { inMegabytes, MAX_SAVE_BYTES } from "../../../cartridge/limits.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Lua } from "../../../lua/lua.ts";
import { numberToText } from "../../../lua/numbers.ts";
import { fromLuaString, toLuaString } from "../../../lua/strings.ts";
import type { LuaObject, LuaTable, LuaValue } from "../../../lua/values.ts";

const TAG = "\0";
const NUMBER_TAG = `${TAG}n`;
const BOOLEAN_TAG = `${TAG}b`;
const BYTES_TAG = `${TAG}s`;
/** Tables within tables. Far beyond any real save, and well within JavaScript's stack. */
const MAX_SAVE_DEPTH = 500;
const PLAIN_TEXT = /^[ -~]*$/;

export interface EncodeOptions {
  /** Names a value that has no JSON form, as `tostring` does. */
  describe(value: LuaObject): string;
  onCycle(): void;
}

/** A key as an error spells it after its table. */
function pathStep(key: LuaValue): string {
  if (typeof key === "string") return `.${key}`;
  return typeof key === "number" ? `[${key}]` : "[?]";
}

/** Builds the JSON as a Lua string, so that its length is its size in bytes. */
class Encoder {
  text = "";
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
    else this.string(this.options.describe(value));
  }

  private add(piece: string): void {
    this.checkRoom(piece.length);
    this.text += piece;
  }

  private checkRoom(bytes: number): void {
    if (this.text.length + bytes <= MAX_SAVE_BYTES) return;
    throw new LuaFault(`save too large (the limit is ${inMegabytes(MAX_SAVE_BYTES)})`);
  }

  private number(value: number): void {
    if (Number.isFinite(value)) {
      this.add(Object.is(value, -0) ? "-0" : `${value}`);
      return;
    }
    const where = this.path.map(pathStep);
    throw new LuaFault(`value${where.join("")} is ${numberToText(value)}, which cannot be saved`);
  }

  private string(bytes: string): void {
    this.checkRoom(bytes.length);
    const isText = PLAIN_TEXT.test(bytes) || (!bytes.startsWith(TAG) && toLuaString(fromLuaString(bytes)) === bytes);
    this.add(JSON.stringify(isText ? bytes : toLuaString(BYTES_TAG + bytes)));
  }

  private key(key: LuaValue): void {
    if (typeof key === "number") this.add(JSON.stringify(NUMBER_TAG + key));
    else if (typeof key === "boolean") this.add(JSON.stringify(BOOLEAN_TAG + key));
    else this.string(typeof key === "string" ? key : this.options.describe(key as LuaObject));
    this.add(":");
  }

  private table(table: LuaTable): void {
    if (this.open.has(table)) {
      this.options.onCycle();
      this.add("null");
      return;
    }
    if (this.open.size >= MAX_SAVE_DEPTH)
      throw new LuaFault(`save nested too deeply (the limit is ${MAX_SAVE_DEPTH} tables)`);
    this.open.add(table);
    const keys = this.lua.keys(table);
    const isList = keys.every((key, i) => key === i + 1);
    this.add(isList ? "[" : "{");
    keys.forEach((key, i) => {
      if (i > 0) this.add(",");
      if (!isList) this.key(key);
      this.path.push(key);
      this.value(this.lua.get(table, key));
      this.path.pop();
    });
    this.add(isList ? "]" : "}");
    this.open.delete(table);
  }
}

/** The JSON text of a value. */
export function encodeSave(lua: Lua, value: LuaValue, options: EncodeOptions): string {
  const encoder = new Encoder(lua, options);
  encoder.value(value);
  return fromLuaString(encoder.text);
}

/** A new copy of what was saved; nil if the text is not JSON. */
export function decodeSave(lua: Lua, text: string): LuaValue {
  try {
    return fromJson(lua, JSON.parse(text));
  } catch {
    return undefined;
  }
}

function fromJson(lua: Lua, json: unknown): LuaValue {
  if (typeof json === "string") return fromJsonString(json);
  if (typeof json !== "object") return json as number | boolean;
  if (json === null) return undefined;
  const table = lua.newTable();
  if (Array.isArray(json)) for (let i = 0; i < json.length; i++) lua.set(table, i + 1, fromJson(lua, json[i]));
  else for (const [key, value] of Object.entries(json)) lua.set(table, fromJsonString(key), fromJson(lua, value));
  return table;
}

function fromJsonString(text: string): LuaValue {
  if (PLAIN_TEXT.test(text)) return text;
  const body = text.slice(NUMBER_TAG.length);
  if (text.startsWith(NUMBER_TAG)) return Number(body);
  if (text.startsWith(BOOLEAN_TAG)) return body === "true";
  return text.startsWith(BYTES_TAG) ? body : toLuaString(text);
}
