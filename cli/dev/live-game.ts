// A game's folder as it changes: the last cartridge that could be packed, and what each save has changed in it.
import { isDeepStrictEqual } from "node:util";
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { MANIFEST_FILE, readManifestText } from "../pack/manifest.ts";
import { type Packed, Packer } from "../pack/packer.ts";
import { SerialQueue } from "../serial-queue.ts";
import { UserError } from "../user-error.ts";

/** A file may be missing or half written for a moment during a save, so a failure is believed only if it lasts. */
const SECOND_LOOK_MS = 150;

export interface Update {
  changes: Partial<Cartridge>;
  /** False where the running game is better left as it is. */
  reload: boolean;
}

function changesBetween(before: Cartridge | undefined, after: Cartridge): Partial<Cartridge> {
  const fields = Object.keys({ ...before, ...after }) as (keyof Cartridge)[];
  const changed = fields.filter((field) => !isDeepStrictEqual(before?.[field], after[field]));
  return Object.fromEntries(changed.map((field) => [field, after[field]]));
}

export class LiveGame {
  readonly packer: Packer;
  packed?: Packed;
  /** Why the folder cannot be packed as it is now. */
  problem?: string;
  private hadManifest = false;
  private readonly queue = new SerialQueue();
  private secondLook?: NodeJS.Timeout;

  constructor(
    directory: string,
    private readonly updated: (update: Update) => void,
  ) {
    this.packer = new Packer(directory);
    // A broken game is worth waiting for. A folder with no game at all is refused, since it is the wrong folder.
    if (this.packer.files.kind(MANIFEST_FILE) === "missing") readManifestText(this.packer.files);
  }

  /** Packs the folder again, and reports what differs. Unless `patient`, a failure is reported at once. */
  refresh({ patient = true } = {}): Promise<void> {
    return this.queue.run(() => this.repack({ reload: true, patient }));
  }

  /** Makes a change that the running game already has, and so must not reload for. */
  changeQuietly<T>(write: () => Promise<T>): Promise<T> {
    return this.queue.run(async () => {
      await this.repack({ reload: true, patient: true });
      const result = await write();
      await this.repack({ reload: false, patient: true });
      return result;
    });
  }

  private async repack({ reload, patient }: { reload: boolean; patient: boolean }): Promise<void> {
    clearTimeout(this.secondLook);
    try {
      this.accept(await this.packer.pack(), reload);
    } catch (thrown) {
      const problem = thrown instanceof UserError ? thrown.message : `Mote could not pack the game: ${thrown}`;
      if (problem === this.problem) return;
      if (patient) {
        this.secondLook = setTimeout(() => this.refresh({ patient: false }), SECOND_LOOK_MS);
      } else {
        this.problem = problem;
        this.updated({ changes: {}, reload: false });
      }
    }
  }

  private accept(packed: Packed, reload: boolean): void {
    const before = this.packed;
    const changes = changesBetween(before?.cartridge, packed.cartridge);
    const changed = Object.keys(changes).length > 0;
    const isNews = changed || this.problem !== undefined || !isDeepStrictEqual(before?.warnings, packed.warnings);
    // A folder packs without its manifest too, but as quite another game.
    const hasManifest = this.packer.files.kind(MANIFEST_FILE) === "file";
    const midSave = this.hadManifest && !hasManifest;
    this.hadManifest = hasManifest;
    this.packed = packed;
    this.problem = undefined;
    if (isNews) this.updated({ changes, reload: reload && changed && !midSave });
  }
}
