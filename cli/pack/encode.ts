import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { cartridgeToBytes } from "../../engine/cartridge/encode.ts";
import { MAX_CARTRIDGE_BYTES } from "../../engine/cartridge/limits.ts";
import { prepareSound } from "../../engine/devices/sound/synth/preparation.ts";
import { tooLarge } from "./files.ts";

/** As `cartridgeToBytes`, with a `UserError` for a game beyond the limit. */
export function encodeCartridge(cartridge: Partial<Cartridge>): Uint8Array {
  if (cartridge.sound) prepareSound(cartridge.sound);
  const bytes = cartridgeToBytes(cartridge);
  if (bytes.length > MAX_CARTRIDGE_BYTES) throw tooLarge("The packed game");
  return bytes;
}
