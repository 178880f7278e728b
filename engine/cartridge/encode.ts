// Apart from cartridge-encoding.ts, so that players do not download the encoder.
import { Encoder } from "cbor-x/index-no-eval";
import { prepareSound } from "../devices/sound/synth/preparation.ts";
import type { Cartridge } from "./cartridge.ts";

/** The same cartridge, or part of one, always gives the same bytes. They are read by `decodeCartridge`. */
export function cartridgeToBytes(cartridge: Partial<Cartridge>): Uint8Array {
  if (cartridge.sound) prepareSound(cartridge.sound);
  // A copy, since the encoder writes its next result into the same buffer.
  return new Uint8Array(new Encoder({ useRecords: false, variableMapSize: true }).encode(cartridge));
}
