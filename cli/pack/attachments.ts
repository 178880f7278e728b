// What a page loads apart from the cartridge (see engine/cartridge/exported-page.ts).
import { readFileSync } from "node:fs";
import { decoderName } from "../../engine/cartridge/sound/file.ts";
import { soundFilesOf } from "../../engine/cartridge/sound/piece.ts";
import { webFilePath } from "../installation.ts";
import type { Packed } from "./packer.ts";

/** By name, a way to get each in base64: a game's sound files, and the decoders that they need. */
export function attachmentsOf({
  cartridge,
  attachments,
}: Pick<Packed, "cartridge" | "attachments">): Map<string, () => string> {
  const all = new Map<string, () => string>();
  for (const { id, codec } of soundFilesOf(cartridge.sound)) {
    all.set(decoderName(codec), () => readFileSync(webFilePath(`decoders/${codec}.js.zlib`), "base64"));
    all.set(id, () => Buffer.from(attachments.get(id) as Uint8Array).toString("base64"));
  }
  return all;
}
