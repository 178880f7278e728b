// A cartridge as bytes. CBOR carries plain objects, arrays, Maps and typed arrays, so a new field needs no code here.
// The builds without `eval` also run under a strict content security policy.
import { decode } from "cbor-x/decode-no-eval";
import type { Cartridge } from "./cartridge.ts";

/** The inverse of `cartridgeToBytes`. The cartridge's typed arrays may be views of `bytes`. */
export function decodeCartridge(bytes: Uint8Array): Cartridge {
  return decode(bytes);
}
