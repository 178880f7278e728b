// From a game's folder to its cartridge. Every file is read, checked and converted here, once.
import type { Cartridge, Manifest } from "../../engine/cartridge/cartridge.ts";
import { SerialQueue } from "../serial-queue.ts";
import { UserError } from "../user-error.ts";
import type { PackContext } from "./context.ts";
import { packData } from "./data/data.ts";
import { packFonts } from "./font/fonts.ts";
import { packSources } from "./lua/sources.ts";
import { ENTRY_SCRIPTS, MANIFEST_FILE, readSettings, type Settings } from "./manifest.ts";
import { packMap } from "./map/map.ts";
import { packSheets } from "./sheets/atlas.ts";
import { packSound, packSoundWithAudio } from "./sound/sound.ts";
import { TrackedFiles } from "./tracked-files.ts";

export interface Packed {
  /** A field that has not changed is the very object of the last result, so nothing may modify it. */
  cartridge: Cartridge;
  settings: Settings;
  /** The bytes of its sound files, by the ids that the cartridge gives them. */
  attachments: Map<string, Uint8Array>;
  /** Sentences for the author, about what does not stop the game. */
  warnings: string[];
}

/** Packs one game again and again, converting only the files that have changed. */
export class Packer {
  readonly files: TrackedFiles;
  private readonly queue = new SerialQueue();

  constructor(directory: string) {
    this.files = new TrackedFiles(directory);
  }

  /** Rejects with a `UserError` for the first file that cannot be used. Calls that overlap take turns. */
  pack(): Promise<Packed> {
    return this.queue.run(() => this.build());
  }

  private async build(): Promise<Packed> {
    const { files } = this;
    files.beginBuild();
    const settings = readSettings(files);
    const cartridge = packCartridge({ files, settings });
    if (settings.fonts.some(({ source }) => source !== undefined)) {
      const { withGameText } = await import("./font/game-text.ts");
      cartridge.fonts = withGameText({ files, settings }, cartridge);
    }
    if (settings.models.length > 0) {
      const { packModels } = await import("./model/model.ts");
      cartridge.models = packModels({ files, settings });
    }
    const audio = settings.audio.length > 0 ? await packSoundWithAudio({ files, settings }) : undefined;
    if (audio) cartridge.sound = audio.sound;
    return { cartridge, settings, attachments: audio?.attachments ?? new Map(), warnings: files.endBuild() };
  }
}

/** Packs at once a game without 3D models or sound files, whose readers are imported only when needed. Commands use `Packer`. */
export function pack(directory: string): Packed {
  const files = new TrackedFiles(directory);
  const settings = readSettings(files);
  if (settings.models.length + settings.audio.length > 0)
    throw new Error(`The game in ${directory} has 3D models or sound files, and needs a Packer.`);
  return {
    cartridge: packCartridge({ files, settings }),
    settings,
    attachments: new Map(),
    warnings: files.endBuild(),
  };
}

function packCartridge(context: PackContext): Cartridge {
  const { files, settings } = context;
  if (settings.scripts.length === 0) {
    throw new UserError(`${MANIFEST_FILE}: "scripts" lists no file, and there is no ${ENTRY_SCRIPTS.join(" or ")}.`);
  }
  const { spritesheets, colors, fonts, sound, music } = settings;
  const manifest = manifestOf(settings);
  return {
    manifest: files.cached(["manifest", manifest], () => manifest),
    sources: packSources(context),
    sheets: files.cached(["sheets", spritesheets, colors], () => packSheets(context)),
    fonts: files.cached(["fonts", fonts, colors], () => packFonts(context)),
    map: packMap(context),
    data: packData(context),
    sound: files.cached(["sound", sound, music], () => packSound(context)),
  };
}

/** The settings that a running game needs. */
function manifestOf(settings: Settings): Manifest {
  const {
    name,
    id,
    formerId,
    resolution,
    sprites,
    zoom,
    colors,
    scripts,
    bootScript,
    hideMouseCursor,
    scaling,
    effects,
  } = settings;
  return {
    name,
    id,
    formerId,
    resolution,
    sprites,
    zoom,
    colors,
    scripts,
    bootScript,
    hideMouseCursor,
    scaling,
    effects,
  };
}
