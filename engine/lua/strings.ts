// A Lua string is a run of bytes. Mote holds it as a JavaScript string with one byte in each character, so that
// length, slicing, comparison and hashing are the JavaScript engine's own. Text is converted where it crosses over.
import { strFromU8, strToU8 } from "fflate/browser";
import { inMegabytes, MAX_STRING_BYTES, MAX_TEXT_BYTES } from "../cartridge/limits.ts";
import { LuaFault } from "./errors.ts";

export function luaStringToBytes(bytes: string): Uint8Array {
  return strToU8(bytes, true);
}

export function bytesToLuaString(bytes: Uint8Array): string {
  return strFromU8(bytes, true);
}

/** JavaScript text as the UTF-8 bytes that Lua sees. */
export function toLuaString(text: string): string {
  return bytesToLuaString(strToU8(text));
}

/** A Lua string as JavaScript text. Bytes that are not UTF-8 become U+FFFD. */
export function fromLuaString(bytes: string): string {
  return strFromU8(luaStringToBytes(bytes));
}

/** The same, for a log or an error. Showing the longest string would freeze the host for many seconds. */
export function toMessage(bytes: string): string {
  if (bytes.length <= MAX_TEXT_BYTES) return fromLuaString(bytes);
  return `${fromLuaString(bytes.slice(0, MAX_TEXT_BYTES))}... (cut at ${inMegabytes(MAX_TEXT_BYTES)})`;
}

/** A native takes a long string this many bytes at a time, and tells the watchdog in between. */
export const SLICE_BYTES = 65_536;
/** Joining strings makes a node for each piece, far larger than a short piece is. */
const PIECES_BEFORE_FLATTENING = 4096;
const START = /^/;

/** Has the JavaScript engine copy a joined string into one piece, which it must do to match it. */
export function flattened(text: string): string {
  START.test(text);
  return text;
}

/** Joins any number of pieces, in little more memory than the result takes. */
export class TextBuilder {
  length = 0;
  private done = "";
  private recent = "";
  private pieces = 0;

  add(piece: string): void {
    this.length += piece.length;
    checkStringLength(this.length);
    this.recent += piece;
    if (++this.pieces % PIECES_BEFORE_FLATTENING !== 0) return;
    this.done += flattened(this.recent);
    this.recent = "";
  }

  text(): string {
    return this.done + this.recent;
  }
}

/** Call this with a string's length before building it. */
export function checkStringLength(length: number): void {
  if (length > MAX_STRING_BYTES) throw new LuaFault(`string too large (the limit is ${inMegabytes(MAX_STRING_BYTES)})`);
}
