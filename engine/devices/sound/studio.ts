import { type Bank, copyOf, type Instrument, isSame } from "../../cartridge/sound/bank.ts";
import type { Context } from "../device.ts";
import type { Jukebox } from "./jukebox.ts";
import type { SoundFiles, SoundOutput } from "./output.ts";
import { stockBank } from "./stock.ts";

/** Gives the items of `fresh`, in the objects of `old` where there are some, so that Lua's handles stay good. */
function refilled<T extends object | null>(old: T[], fresh: T[]): T[] {
  return fresh.map((item, position) => (item && old[position] ? Object.assign(old[position], item) : item));
}

/** The bank that a game may edit. The cartridge's own stays as it was packed. */
export class Studio {
  private edited?: Bank;

  constructor(
    private readonly context: Context,
    readonly jukebox: Jukebox,
    private readonly output: SoundOutput | undefined,
  ) {}

  get bank(): Bank {
    this.edited ??= this.packedBank();
    return this.edited;
  }

  /** Nothing is written by a top level that runs again after a save. */
  get files(): SoundFiles | undefined {
    return this.jukebox.live ? this.output?.files : undefined;
  }

  hold(note: string, slot: number): void {
    const instrument = this.bank.instruments[slot];
    if (instrument) this.jukebox.hold(note, slot, instrument);
  }

  slotOf(instrument: Instrument): number {
    return this.bank.instruments.indexOf(instrument);
  }

  changed(instrument: Instrument): void {
    this.jukebox.instrumentChanged(this.slotOf(instrument), instrument);
  }

  /** Takes up a sound file that has changed on disk. Edits outlast any other reload. */
  reload(previous: Bank | undefined): void {
    const old = this.edited;
    if (!old || isSame(previous, this.context.cartridge.sound.bank)) return;
    const fresh = this.packedBank();
    for (const [position, sequence] of fresh.sequences.entries()) {
      sequence.tracks = refilled(old.sequences[position]?.tracks ?? [], sequence.tracks);
    }
    fresh.sequences = refilled(old.sequences, fresh.sequences);
    fresh.musicalBars = refilled(old.musicalBars, fresh.musicalBars);
    fresh.instruments = refilled(old.instruments, fresh.instruments);
    this.edited = fresh;
    for (const instrument of fresh.instruments) if (instrument) this.changed(instrument);
  }

  private packedBank(): Bank {
    const { bank } = this.context.cartridge.sound;
    return bank ? copyOf(bank) : stockBank();
  }
}
