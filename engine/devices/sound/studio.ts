import { type Bank, copyOf, type Instrument, isSame } from "../../cartridge/sound/bank.ts";
import type { Context } from "../device.ts";
import type { Jukebox } from "./jukebox.ts";
import type { SoundFiles, SoundOutput } from "./output.ts";
import { stockBank } from "./stock.ts";

/**
 * The bank that a game may edit. An edit replaces the entry and the lists that lead to it, and changes nothing in place.
 * So a snapshot, or a sound that is playing, keeps a bank just by holding it.
 */
export class Studio {
  private edited: Bank | undefined = undefined;
  private stock: Bank | undefined = undefined;

  constructor(
    private readonly context: Context,
    readonly jukebox: Jukebox,
    private readonly output: SoundOutput | undefined,
  ) {}

  get bank(): Bank {
    const bank = this.edited ?? this.context.cartridge.sound.bank;
    if (bank) return bank;
    this.stock ??= stockBank();
    return this.stock;
  }

  /** Nothing is written by a top level that runs again after a save. */
  get files(): SoundFiles | undefined {
    return this.jukebox.live ? this.output?.files : undefined;
  }

  put<List extends keyof Bank>(list: List, index: number, entry: Bank[List][number]): void {
    const { bank } = this;
    this.edited = { ...bank, [list]: (bank[list] as unknown[]).with(index, entry) };
    if (list === "instruments") this.jukebox.instrumentChanged(index, entry as Instrument);
  }

  /** `edit` is given a copy to change. An entry that a reload has taken away is left alone. */
  change<List extends keyof Bank>(
    list: List,
    index: number,
    edit: (entry: NonNullable<Bank[List][number]>) => void,
  ): void {
    const entry = this.bank[list][index];
    if (!entry) return;
    const copy = copyOf(entry) as NonNullable<Bank[List][number]>;
    edit(copy);
    this.put(list, index, copy);
  }

  hold(note: string, slot: number): void {
    const instrument = this.bank.instruments[slot];
    if (instrument) this.jukebox.hold(note, slot, instrument);
  }

  /** Takes up a sound file that has changed on disk. Edits outlast any other reload. */
  reload(previous: Bank | undefined): void {
    if (isSame(previous, this.context.cartridge.sound.bank)) return;
    this.edited = undefined;
    for (const [slot, instrument] of this.bank.instruments.entries())
      if (instrument) this.jukebox.instrumentChanged(slot, instrument);
  }
}
