// A Lua string is a run of bytes. Mote holds it as a JavaScript string with one byte in each character, so that
// length, slicing, comparison and hashing are the JavaScript engine's own. Text is converted where it crosses over.
import { strFromU8, strToU8 } from "fflate/browser";
import { inMegabytes, MAX_STRING_BYTES } from "../cartridge/limits.ts";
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

/** Call this with a string's length before building it. */
export function checkStringLength(length: number): void {
  if (length > MAX_STRING_BYTES) throw new LuaFault(`string too large (the limit is ${inMegabytes(MAX_STRING_BYTES)})`);
}
