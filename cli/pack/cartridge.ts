// The parts of a cartridge that are packed without waiting.
import type { Cartridge, Manifest } from "../../engine/cartridge/cartridge.ts";
import { UserError } from "../user-error.ts";
import type { PackContext } from "./context.ts";
import { packFonts } from "./font/fonts.ts";
import { packSources } from "./lua/sources.ts";
import { ENTRY_SCRIPTS, MANIFEST_FILE, type Settings } from "./manifest.ts";
import { packSheets } from "./sheets/atlas.ts";
import { packSound } from "./sound/sound.ts";

/** The settings that a running game needs. */
const MANIFEST_KEYS = [
  "name",
  "id",
  "formerId",
  "resolution",
  "sprites",
  "zoom",
  "colors",
  "scripts",
  "bootScript",
  "hideMouseCursor",
  "scaling",
  "effects",
] as const;

/** Their libraries take a while to load, and a game without levels or data files needs neither. */
export interface Readers {
  packMap?(context: PackContext): Cartridge["map"];
  packData?(context: PackContext): Cartridge["data"];
}

export function packCartridge(context: PackContext, { packMap, packData }: Readers): Cartridge {
  const { files, settings } = context;
  if (settings.scripts.length === 0) {
    throw new UserError(`${MANIFEST_FILE}: "scripts" lists no file, and there is no ${ENTRY_SCRIPTS.join(" or ")}.`);
  }
  const { spritesheets, colors, fonts, sound, music } = settings;
  const chosen = Object.fromEntries(MANIFEST_KEYS.map((key) => [key, settings[key]]));
  const manifest: Manifest = chosen as Pick<Settings, (typeof MANIFEST_KEYS)[number]>;
  return {
    manifest: files.cached(["manifest", manifest], () => manifest),
    sources: packSources(context),
    sheets: files.cached(["sheets", spritesheets, colors], () => packSheets(context)),
    fonts: files.cached(["fonts", fonts, colors], () => packFonts(context)),
    map: packMap?.(context),
    data: packData?.(context),
    sound: files.cached(["sound", sound, music], () => packSound(context)),
  };
}
