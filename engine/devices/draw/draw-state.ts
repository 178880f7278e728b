import type { Size } from "../../cartridge/image.ts";
import { clamp } from "../../math/clamp.ts";
import type { ColorTable } from "./color-table.ts";

/** What a pixel does once it has passed the clip and the dither. */
export const Mode = { paint: 0, erase: 1, writeStencil: 2, insideStencil: 3, outsideStencil: 4 } as const;
export const SOLID_DITHER = 0xffff;
export const BUILT_IN_FONT = -1;
export const MOTE_FONT = -2;
/** As a target, in place of the slot of a sheet. */
export const SCREEN = -1;

/** Everything that changes how a draw comes out. `gfx.with` and the depth queue keep copies of it. */
export class DrawState {
  cameraX = 0;
  cameraY = 0;
  /** Always within the target. Right and bottom are exclusive. */
  clipLeft = 0;
  clipTop = 0;
  clipRight: number;
  clipBottom: number;
  /** As the game gave it; only the low 16 bits count. */
  dither = SOLID_DITHER;
  mode: number = Mode.paint;
  /** Whether a pixel inside the clip is simply stored: no dither, no colour table, and the mode is paint. */
  plain = true;
  /** The index that each palette index is drawn as. */
  readonly remap: Uint8Array;
  /** False promises that `remap` changes nothing. */
  remapped = false;
  sheet = 0;
  font = BUILT_IN_FONT;
  blend: ColorTable | undefined = undefined;
  /** `Graphics` changes it. */
  target = SCREEN;

  constructor(
    /** The size of the present target. */
    private readonly bounds: Size,
    paletteSize: number,
  ) {
    this.clipRight = bounds.width;
    this.clipBottom = bounds.height;
    this.remap = Uint8Array.from({ length: paletteSize }, (_, index) => index);
  }

  /** Whether a colour table is all that keeps it from being plain. */
  get onlyBlends(): boolean {
    return this.blend !== undefined && this.mode === Mode.paint && (this.dither & SOLID_DITHER) === SOLID_DITHER;
  }

  setCamera(x: number, y: number): void {
    this.cameraX = x;
    this.cameraY = y;
  }

  /** A negative size reaches left or up. */
  setClip(x: number, y: number, width: number, height: number): void {
    this.clipLeft = clamp(Math.min(x, x + width), 0, this.bounds.width);
    this.clipRight = clamp(Math.max(x, x + width), 0, this.bounds.width);
    this.clipTop = clamp(Math.min(y, y + height), 0, this.bounds.height);
    this.clipBottom = clamp(Math.max(y, y + height), 0, this.bounds.height);
  }

  resetClip(): void {
    this.setClip(0, 0, this.bounds.width, this.bounds.height);
  }

  setDither(pattern: number): void {
    this.dither = pattern;
    this.setMode(this.mode);
  }

  setMode(mode: number): void {
    this.mode = mode;
    this.plain = mode === Mode.paint && (this.dither & SOLID_DITHER) === SOLID_DITHER && this.blend === undefined;
  }

  setBlend(table: ColorTable | undefined): void {
    this.blend = table;
    this.setMode(this.mode);
  }

  setRemap(from: number, to: number): void {
    this.remap[from] = to;
    this.remapped ||= from !== to;
  }

  resetRemap(): void {
    if (this.remapped) for (let index = 0; index < this.remap.length; index++) this.remap[index] = index;
    this.remapped = false;
  }

  /** A new state for the same screen and palette, as at the start of a game. */
  fresh(): DrawState {
    return new DrawState(this.bounds, this.remap.length);
  }

  copyFrom(other: DrawState): void {
    this.setCamera(other.cameraX, other.cameraY);
    this.clipLeft = other.clipLeft;
    this.clipTop = other.clipTop;
    this.clipRight = other.clipRight;
    this.clipBottom = other.clipBottom;
    this.dither = other.dither;
    this.blend = other.blend;
    this.target = other.target;
    this.setMode(other.mode);
    if (this.remapped || other.remapped) this.remap.set(other.remap);
    this.remapped = other.remapped;
    this.sheet = other.sheet;
    this.font = other.font;
  }

  equals(other: DrawState): boolean {
    const sameSettings =
      this.cameraX === other.cameraX &&
      this.cameraY === other.cameraY &&
      this.clipLeft === other.clipLeft &&
      this.clipTop === other.clipTop &&
      this.clipRight === other.clipRight &&
      this.clipBottom === other.clipBottom &&
      this.dither === other.dither &&
      this.mode === other.mode &&
      this.sheet === other.sheet &&
      this.font === other.font &&
      this.blend === other.blend &&
      this.target === other.target &&
      this.remapped === other.remapped;
    if (!sameSettings || !this.remapped) return sameSettings;
    for (let index = 0; index < this.remap.length; index++) if (this.remap[index] !== other.remap[index]) return false;
    return true;
  }
}
