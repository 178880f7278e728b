import { readFileSync } from "node:fs";
import type { Cartridge } from "../../engine/cartridge.ts";
import { gameIcon } from "../authoring/pictures.ts";
import { firstCompileError } from "../compile-check.ts";
import { webFilePath } from "../installation.ts";
import { readImage } from "../pack/image.ts";
import { DEFAULT_ICON, manifestKey } from "../pack/manifest.ts";
import type { Packer } from "../pack/packer.ts";
import { decodePng, type RgbaImage } from "../pack/png.ts";
import { withoutUnreachableSources } from "../pack/reachable.ts";
import { linkedError } from "../terminal.ts";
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
