import { Encoder } from "cbor-x/index-no-eval";
import type { Cartridge } from "../../engine/cartridge.ts";
import { MAX_CARTRIDGE_BYTES } from "../../engine/limits.ts";
import { prepareSound } from "../../engine/sound/synth/preparation.ts";
import { tooLarge } from "./files.ts";

/** The same cartridge, or part of one, always gives the same bytes. They are read by `decodeCartridge`. */
export function encodeCartridge(cartridge: Partial<Cartridge>): Uint8Array {
  if (cartridge.sound) prepareSound(cartridge.sound);
  const bytes = new Encoder({ useRecords: false, variableMapSize: true }).encode(cartridge);
  if (bytes.length > MAX_CARTRIDGE_BYTES) throw tooLarge("The packed game");
  // A copy, since the encoder writes its next result into the same buffer.
  return new Uint8Array(bytes);
}
