import type { PackedSheet } from "../../cartridge/cartridge.ts";
import type { IndexImage } from "../../cartridge/image.ts";
import { inMegabytes, MAX_CARTRIDGE_BYTES } from "../../cartridge/limits.ts";
import { LuaFault } from "../../lua/errors.ts";
import { toLuaString } from "../../lua/strings.ts";
import { Sheet, wrap } from "./sheet.ts";

/** The numbered slots that `spr` draws from: the manifest's sheets, then those that the game captures. */
export class SheetList {
  /** Hears of a sheet before it changes. */
  beforeChange?: (sheet: Sheet) => void;
  private packed: readonly PackedSheet[] = [];
  /** These share the cartridge's pixels, and so never change. */
  private originals: readonly Sheet[] = [];
  /** Slot numbers of the manifest's sheets, by Lua string. */
  private packedNames: ReadonlyMap<string, number> = new Map();
  /** What the game has captured or drawn on, in place of any original. Slots may be empty, and far apart. */
  private readonly own = new Map<number, Sheet>();
  private readonly capturedNames = new Map<string, number>();
  private count = 0;
  private capturedBytes = 0;
  private lastNumber = Number.NaN;
  private lastSheet?: Sheet;

  constructor(packed: readonly PackedSheet[]) {
    this.load(packed);
  }

  /** Takes a cartridge's sheets. One whose file has not changed keeps what the game did to it. */
  load(packed: readonly PackedSheet[]): void {
    const previous = this.packed;
    if (packed.length !== previous.length || packed.some(({ name }, slot) => name !== previous[slot].name)) {
      this.own.clear();
      this.capturedNames.clear();
      this.count = packed.length;
      this.capturedBytes = 0;
    }
    for (const slot of this.own.keys()) {
      if (slot < packed.length && !sameImage(packed[slot].image, previous[slot].image)) this.own.delete(slot);
    }
    this.packed = packed;
    this.originals = packed.map(({ image }) => new Sheet(image));
    // Reversed, so that the first of two with one name has it.
    this.packedNames = new Map(packed.map(({ name }, slot) => [toLuaString(name), slot] as const).reverse());
    this.forgetLast();
  }

  /** The slot that a sheet number stands for: numbers wrap round. */
  slotOf(number: number): number {
    return this.count === 0 ? 0 : wrap(number, this.count);
  }

  at(number: number): Sheet | undefined {
    if (number !== this.lastNumber) {
      const slot = this.slotOf(number);
      this.lastNumber = number;
      this.lastSheet = this.own.get(slot) ?? this.originals[slot];
    }
    return this.lastSheet;
  }

  /** As `at`, for a sheet that is about to be drawn on. */
  edit(number: number): Sheet | undefined {
    const sheet = this.at(number);
    const slot = this.slotOf(number);
    if (!sheet) return undefined;
    if (sheet === this.originals[slot])
      return this.store(slot, new Sheet({ ...sheet, pixels: new Uint8Array(sheet.pixels) }));
    this.beforeChange?.(sheet);
    return sheet;
  }

  find(name: string): number | undefined {
    return this.packedNames.get(name) ?? this.capturedNames.get(name);
  }

  allNames(): string[] {
    return [...this.packedNames.keys(), ...this.capturedNames.keys()];
  }

  /** Copies the screen into a slot given by number or name, and returns its number. A negative one is a new slot. */
  capture(screen: Sheet, which: number | string): number {
    const named = typeof which === "string";
    const slot = named ? (this.find(which) ?? this.count) : which < 0 ? this.count : which;
    let sheet = this.own.get(slot);
    if (sheet?.width === screen.width && sheet.height === screen.height) {
      this.beforeChange?.(sheet);
    } else {
      this.reserve(screen.pixels.length);
      sheet = this.store(slot, Sheet.blank(screen.width, screen.height));
    }
    sheet.pixels.set(screen.pixels);
    sheet.changed();
    sheet.beyondPalette = false;
    if (named) this.capturedNames.set(which, slot);
    return slot;
  }

  /** Call it when a number may stand for another sheet. */
  forgetLast(): void {
    this.lastNumber = Number.NaN;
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

  private store(slot: number, sheet: Sheet): Sheet {
    this.own.set(slot, sheet);
    this.count = Math.max(this.count, slot + 1);
    this.forgetLast();
    return sheet;
  }
}

function sameImage(a: IndexImage, b: IndexImage): boolean {
  if (a.width !== b.width || a.height !== b.height) return false;
  return a.pixels === b.pixels || a.pixels.every((pixel, at) => pixel === b.pixels[at]);
}
