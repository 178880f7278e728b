import type { PackedSheet } from "../../cartridge/cartridge.ts";
import type { IndexImage, Size } from "../../cartridge/image.ts";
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
      this.lastNumber = number;
      this.lastSheet = this.inSlot(this.slotOf(number));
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

  /** The slot for a number or a name. A negative number, or a name that is new, is given a new slot. */
  claim(which: number | string): number {
    if (typeof which === "number") return which < 0 ? this.count : which;
    const slot = this.find(which) ?? this.count;
    if (slot === this.count) this.capturedNames.set(which, slot);
    return slot;
  }

  /** What is in a slot, with no wrapping round. */
  inSlot(slot: number): Sheet | undefined {
    return this.own.get(slot) ?? this.originals[slot];
  }

  /** As `edit`, but a slot that holds no sheet of this size gets a transparent one. */
  editSized(slot: number, { width, height }: Size): Sheet {
    const sheet = this.inSlot(slot);
    if (sheet?.width === width && sheet.height === height) return this.edit(slot) as Sheet;
    this.reserve(width * height - (slot < this.originals.length ? 0 : (sheet?.pixels.length ?? 0)));
    return this.store(slot, Sheet.blank(width, height));
  }

  /** Copies a picture into a slot given by number or name, and returns its number. */
  capture(picture: Sheet, which: number | string): number {
    const slot = this.claim(which);
    const sheet = this.editSized(slot, picture);
    sheet.pixels.set(picture.pixels);
    sheet.changed();
    sheet.beyondPalette = picture.beyondPalette;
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
