// A cartridge as bytes: the length of some JSON, that JSON, and then the contents of its typed arrays. The JSON is the
// cartridge and a list of the places where it holds something that JSON has no form for. So a new field needs no code
// here, and a page reads it with the browser's own parser, where a library for CBOR would add 6 kB to every game.
import { strFromU8 } from "fflate/browser";
import type { Cartridge } from "./cartridge.ts";

export const LENGTH_BYTES = 4;
export const ARRAY_TYPES = [
  Uint8Array,
  Uint16Array,
  Uint32Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Float32Array,
  Float64Array,
];

/**
 * The keys that lead to a value, and what it stands for: a Map for its pairs, a number for its text, or a typed array
 * for its length in bytes, by its place in `ARRAY_TYPES`. What lies within a value comes before that.
 */
export type Patch = [path: (string | number)[], kind: "map" | "number" | "undefined" | number];

type Holder = Record<string | number, unknown>;

/** The inverse of `cartridgeToBytes`. */
export function decodeCartridge(bytes: Uint8Array): Cartridge {
  let at = LENGTH_BYTES + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const json = strFromU8(bytes.subarray(LENGTH_BYTES, at));
  const [cartridge, patches]: [Holder, Patch[]] = JSON.parse(json);
  for (const [path, kind] of patches) {
    const key = path.pop() as string | number;
    const holder = path.reduce((outer, step) => outer[step] as Holder, cartridge);
    const value = holder[key];
    if (typeof kind === "number") {
      const start = at;
      at += value as number;
      // A copy, since a view of wider numbers would have to be aligned.
      holder[key] = new ARRAY_TYPES[kind](new Uint8Array(bytes.subarray(start, at)).buffer);
    } else if (kind === "map") holder[key] = new Map(value as [unknown, unknown][]);
    else holder[key] = kind === "number" ? Number(value) : undefined;
  }
  return cartridge as unknown as Cartridge;
}
