// From a game's folder to its cartridge. Every file is read, checked and converted here, once.
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { SerialQueue } from "../serial-queue.ts";
import { packCartridge } from "./cartridge.ts";
import { readSettings, type Settings } from "./manifest.ts";
import { packSoundWithAudio } from "./sound/sound.ts";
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
    const readers = {
      ...(settings.levels.length > 0 && (await import("./map/map.ts"))),
      ...(settings.data.length > 0 && (await import("./data/data.ts"))),
    };
    const cartridge = packCartridge({ files, settings }, readers);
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
