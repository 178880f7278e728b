import type { PackedSheet } from "../../cartridge/cartridge.ts";
import type { IndexImage } from "../../cartridge/image.ts";
import { inMegabytes, MAX_CARTRIDGE_BYTES } from "../../cartridge/limits.ts";
import { LuaFault } from "../../lua/errors.ts";
import { toLuaString } from "../../lua/strings.ts";
import { Sheet, wrap } from "./sheet.ts";

/** The numbered slots that `spr` draws from: the manifest's sheets, then those that the game captures. */
export class SheetList {
  /** Slots may be empty, and far apart. */
  private readonly slots = new Map<number, Sheet>();
  /** Slot numbers by Lua string. */
  private readonly names = new Map<string, number>();
  private count = 0;
  private capturedBytes = 0;
  private packed: readonly PackedSheet[] = [];
  private lastNumber = Number.NaN;
  private lastSheet?: Sheet;

  constructor(packed: readonly PackedSheet[]) {
    this.load(packed);
  }

  /** Takes a cartridge's sheets. One whose file has not changed keeps what the game did to it. */
  load(packed: readonly PackedSheet[]): void {
    const previous = this.packed;
    if (packed.length !== previous.length || packed.some(({ name }, slot) => name !== previous[slot].name)) {
      this.slots.clear();
      this.names.clear();
      this.count = 0;
      this.capturedBytes = 0;
    }
    this.packed = packed;
    this.lastNumber = Number.NaN;
    packed.forEach(({ name, image }, slot) => {
      if (this.slots.has(slot) && sameImage(image, previous[slot].image)) return;
      // A copy, since the game may draw on it and the cartridge may be played again.
      this.store(slot, new Sheet({ ...image, pixels: new Uint8Array(image.pixels) }));
      if (!this.names.has(toLuaString(name))) this.names.set(toLuaString(name), slot);
    });
  }

  /** The slot that a sheet number stands for: numbers wrap round. */
  slotOf(number: number): number {
    return this.count === 0 ? 0 : wrap(number, this.count);
  }

  at(number: number): Sheet | undefined {
    if (number !== this.lastNumber) {
      this.lastNumber = number;
      this.lastSheet = this.slots.get(this.slotOf(number));
    }
    return this.lastSheet;
  }

  find(name: string): number | undefined {
    return this.names.get(name);
  }

  allNames(): string[] {
    return [...this.names.keys()];
  }

  /** Copies the screen into a slot given by number or name, and returns its number. A negative one is a new slot. */
  capture(screen: Sheet, which: number | string): number {
    const named = typeof which === "string";
    const slot = named ? (this.find(which) ?? this.count) : which < 0 ? this.count : which;
    let sheet = this.slots.get(slot);
    if (sheet?.width !== screen.width || sheet.height !== screen.height) {
      this.reserve(screen.pixels.length);
      sheet = Sheet.blank(screen.width, screen.height);
      this.store(slot, sheet);
    }
    sheet.pixels.set(screen.pixels);
    sheet.changed();
    sheet.beyondPalette = false;
    if (named) this.names.set(which, slot);
    return slot;
  }

  /** A game that takes a new slot every tick would otherwise fill the player's memory. */
  private reserve(bytes: number): void {
    if (this.capturedBytes + bytes > MAX_CARTRIDGE_BYTES) {
      throw new LuaFault(
        `too many sheets (the limit is ${inMegabytes(MAX_CARTRIDGE_BYTES)}); reuse a number or a name`,
      );
    }
    this.capturedBytes += bytes;
  }

  private store(slot: number, sheet: Sheet): void {
    this.slots.set(slot, sheet);
    this.count = Math.max(this.count, slot + 1);
    this.lastNumber = Number.NaN;
  }
}

function sameImage(a: IndexImage, b: IndexImage): boolean {
  if (a.width !== b.width || a.height !== b.height) return false;
  return a.pixels === b.pixels || a.pixels.every((pixel, at) => pixel === b.pixels[at]);
}
