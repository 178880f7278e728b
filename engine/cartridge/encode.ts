// Apart from decode.ts, which describes the format, so that players do not download this.
import { strToU8 } from "fflate/browser";
import type { Cartridge } from "./cartridge.ts";
import { ARRAY_TYPES, LENGTH_BYTES, type Patch } from "./decode.ts";

/** The same cartridge, or part of one, always gives the same bytes. They are read by `decodeCartridge`. */
export function cartridgeToBytes(cartridge: Partial<Cartridge>): Uint8Array {
  const patches: Patch[] = [];
  const arrays: Uint8Array[] = [];
  const path: Patch[0] = [];
  const patched = (kind: Patch[1], value: unknown): unknown => {
    patches.push([[...path], kind]);
    return value;
  };
  const within = (value: unknown, key: string | number): unknown => {
    path.push(key);
    const written = plain(value);
    path.pop();
    return written;
  };
  const plain = (value: unknown): unknown => {
    if (value === undefined) return patched("undefined", null);
    if (Object.is(value, -0)) return patched("number", "-0");
    if (typeof value === "number" && !Number.isFinite(value)) return patched("number", `${value}`);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return Array.from(value, within);
    if (value instanceof Map) return patched("map", Array.from(value, within));
    if (!ArrayBuffer.isView(value))
      return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, within(field, key)]));
    arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return patched(
      ARRAY_TYPES.findIndex((type) => value instanceof type),
      value.byteLength,
    );
  };
  const json = strToU8(JSON.stringify([plain(cartridge), patches]));
  const parts = [json, ...arrays];
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, LENGTH_BYTES));
  new DataView(bytes.buffer).setUint32(0, json.length, true);
  let at = LENGTH_BYTES;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}
