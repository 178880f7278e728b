// Apart from decode.ts, so that players do not download the encoder.
import { Encoder } from "cbor-x/index-no-eval";
import type { Cartridge } from "./cartridge.ts";

/** The same cartridge, or part of one, always gives the same bytes. They are read by `decodeCartridge`. */
export function cartridgeToBytes(cartridge: Partial<Cartridge>): Uint8Array {
  // A copy, since the encoder writes its next result into the same buffer.
  return new Uint8Array(new Encoder({ useRecords: false, variableMapSize: true }).encode(cartridge));
}
