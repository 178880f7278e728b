import { packCartridge } from "./cartridge.ts";
import { packData } from "./data/data.ts";
import { readSettings } from "./manifest.ts";
import { packMap } from "./map/map.ts";
import type { Packed } from "./packer.ts";
import { TrackedFiles } from "./tracked-files.ts";

/** Packs at once a game without 3D models or sound files, whose readers are imported only when needed. Commands use `Packer`. */
export function pack(directory: string): Packed {
  const files = new TrackedFiles(directory);
  const settings = readSettings(files);
  if (settings.models.length + settings.audio.length > 0)
    throw new Error(`The game in ${directory} has 3D models or sound files, and needs a Packer.`);
  return {
    cartridge: packCartridge({ files, settings }, { packMap, packData }),
    settings,
    attachments: new Map(),
    warnings: files.endBuild(),
  };
}
