// A saved state as a file or a message: a header that says whose it is, and then its tokens, deflated.
// It belongs to one cartridge and one build of Mote, and is not a format that later versions read.
import { deflateSync, Inflate } from "fflate/browser";
import { inMegabytes, MAX_STATE_BYTES } from "../cartridge/limits.ts";
import { damaged, StateError } from "../lua/snapshot/tokens.ts";
import { bytesToLuaString, luaStringToBytes } from "../lua/strings.ts";
import { Hash } from "../math/hash.ts";

/** A hash of the engine's sources, which the bundler supplies. */
declare const MOTE_BUILD: number | undefined;
/** Mote run from its sources, as in its own tests, has no such hash. It goes by `layout` alone. */
const ANY_BUILD = 0;
const BUILD = typeof MOTE_BUILD === "undefined" ? ANY_BUILD : MOTE_BUILD;

export const STATE_SIGNATURE = "Mote state\n";
/** Each is a double. The checksum covers all that follows it. */
const FIELDS = ["checksum", "build", "layout", "cartridge", "length"] as const;
const FIELD_BYTES = 8;
export const HEADER_BYTES = STATE_SIGNATURE.length + FIELDS.length * FIELD_BYTES;
/** Deflate packs a thousand bytes into one at best, so this much gives at most 4 MB before its size is looked at. */
const SLICE_BYTES = 4096;
const FAST_DEFLATE = 3;

/** Hashes of what a state cannot be loaded without. */
export interface Provenance {
  cartridge: number;
  /** Of the schemas and the natives' names. */
  layout: number;
}

function checksumOf(file: Uint8Array): number {
  return new Hash().bytes(file.subarray(STATE_SIGNATURE.length + FIELD_BYTES)).value;
}

export function packState(state: Uint8Array, provenance: Provenance): Uint8Array {
  const deflated = deflateSync(state, { level: FAST_DEFLATE });
  const file = new Uint8Array(HEADER_BYTES + deflated.length);
  file.set(luaStringToBytes(STATE_SIGNATURE));
  file.set(deflated, HEADER_BYTES);
  const view = new DataView(file.buffer, STATE_SIGNATURE.length);
  const header = { ...provenance, checksum: 0, build: BUILD, length: state.length };
  for (const [at, name] of FIELDS.entries()) view.setFloat64(at * FIELD_BYTES, header[name], true);
  view.setFloat64(0, checksumOf(file), true);
  return file;
}

export function readHeader(file: Uint8Array): Record<(typeof FIELDS)[number], number> {
  const view = new DataView(file.buffer, file.byteOffset + STATE_SIGNATURE.length);
  const [checksum, build, layout, cartridge, length] = FIELDS.map((_, at) => view.getFloat64(at * FIELD_BYTES, true));
  return { checksum, build, layout, cartridge, length };
}

/** It throws a `StateError`. */
export function unpackState(file: Uint8Array, expected: Provenance): Uint8Array {
  if (bytesToLuaString(file.subarray(0, STATE_SIGNATURE.length)) !== STATE_SIGNATURE) {
    throw new StateError("this is not a saved state of Mote's");
  }
  if (file.length < HEADER_BYTES) damaged("it ends too soon");
  const { checksum, build, layout, cartridge, length } = readHeader(file);
  if (checksum !== checksumOf(file)) damaged("its checksum is wrong");
  const isSameBuild = build === BUILD || build === ANY_BUILD || BUILD === ANY_BUILD;
  if (!isSameBuild) throw new StateError("the state was saved by another build of Mote");
  if (cartridge !== expected.cartridge)
    throw new StateError("the state was saved from another game, or another version of this one");
  if (layout !== expected.layout) throw new StateError("the state was saved by another build of Mote");
  if (!(length <= MAX_STATE_BYTES))
    throw new StateError(`the state is too large (the limit is ${inMegabytes(MAX_STATE_BYTES)} in memory)`);
  return inflate(file.subarray(HEADER_BYTES), length);
}

function inflate(deflated: Uint8Array, length: number): Uint8Array {
  if (!Number.isInteger(length) || length < 0) damaged("its length is wrong");
  const state = new Uint8Array(length);
  let filled = 0;
  const inflater = new Inflate((part) => {
    // It throws if the part does not fit.
    state.set(part, filled);
    filled += part.length;
  });
  try {
    for (let at = 0; at < deflated.length; at += SLICE_BYTES) {
      inflater.push(deflated.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= deflated.length);
    }
  } catch {
    damaged("it does not inflate to its length");
  }
  return filled === length ? state : damaged("it does not inflate to its length");
}
