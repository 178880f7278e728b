import type { Bank } from "../../../engine/cartridge/sound/bank.ts";
import type { PackedSound } from "../../../engine/cartridge/sound/piece.ts";
import { writeBank } from "../../../engine/devices/sound/write-bank.ts";
import type { SoundUpload } from "../../../engine/net/dev-protocol.ts";

/** Serves `sfx.save()`. Each upload says what it replaces, so that a file which has been edited since is left alone. */
export class SoundSaver {
  /** What the file has become, for a game that goes on with the sounds that it loaded. */
  private readonly written = new WeakMap<PackedSound, string>();
  private last: Promise<unknown> = Promise.resolve();

  /** `upload` gives whether the file was replaced. */
  constructor(private readonly upload: (body: string) => Promise<boolean>) {}

  save(bank: Bank, loaded: PackedSound): void {
    const text = writeBank(bank);
    this.last = this.last.then(async () => {
      const base = this.written.get(loaded) ?? (loaded.bank && writeBank(loaded.bank));
      if (await this.upload(JSON.stringify({ text, base } satisfies SoundUpload))) this.written.set(loaded, text);
    });
  }
}
