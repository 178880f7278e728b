import { readFileSync } from "node:fs";
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { gameIcon } from "../authoring/pictures.ts";
import { webFilePath } from "../installation.ts";
import { decodePng, type RgbaImage } from "../pack/image/png.ts";
import { firstCompileError } from "../pack/lua/compile-check.ts";
import { withoutUnreachableSources } from "../pack/lua/reachable.ts";
import { DEFAULT_ICON, manifestKey } from "../pack/manifest.ts";
import type { Packer } from "../pack/packer.ts";
import { readImage } from "../pack/sheets/image.ts";
import { linkedError } from "../terminal/text.ts";
import { UserError } from "../user-error.ts";

/** All that goes into an export, of either kind. */
export interface ShippedGame {
  cartridge: Cartridge;
  icon: RgbaImage;
  runtime: string;
  licenses: string;
}

/** Packs and checks a game, and prints the packer's warnings. */
export async function prepareGame(packer: Packer, directory: string): Promise<ShippedGame> {
  const { settings, warnings, ...packed } = await packer.pack();
  const cartridge = withoutUnreachableSources(packed.cartridge);
  const error = firstCompileError(cartridge);
  if (error) throw new UserError(linkedError(error, directory));
  for (const warning of warnings) console.error(warning);
  return {
    cartridge,
    icon: settings.icon
      ? readImage(packer.files, settings.icon, manifestKey("icon"))
      : decodePng(gameIcon(settings.name, settings.colors), DEFAULT_ICON),
    runtime: readFileSync(webFilePath("mote.js"), "utf8"),
    licenses: readFileSync(webFilePath("licenses.txt"), "utf8"),
  };
}
