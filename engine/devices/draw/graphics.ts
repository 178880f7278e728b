import type { Cartridge } from "../../cartridge/cartridge.ts";
import type { Size } from "../../cartridge/image.ts";
import { MAX_SCREEN_SIDE } from "../../cartridge/limits.ts";
import { LuaFault } from "../../lua/errors.ts";
import type { ColorTable } from "./color-table.ts";
import { Display } from "./display.ts";
import { type DrawState, SCREEN } from "./draw-state.ts";
import { Palette } from "./palette.ts";
import { SheetList } from "./sheet-list.ts";
import { Surface } from "./surface.ts";

export function checkTargetSize({ width, height }: Size): void {
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_SCREEN_SIDE) return;
  throw new LuaFault(`a target is from 1 to ${MAX_SCREEN_SIDE} pixels a side, not ${width} x ${height}`);
}

/** The console's picture: the screen and the draw state (see `Surface`), the sheets, and how the screen is shown. */
export class Graphics extends Surface {
  /** The manifest's colours, which drawing goes by. Whatever shows the screen uses `display.colors`. */
  palette: Palette;
  spriteSize: Size;
  readonly display: Display;
  readonly sheets: SheetList;

  constructor({ manifest, sheets }: Cartridge) {
    const palette = new Palette(manifest.colors);
    super(manifest.resolution, palette.size);
    this.palette = palette;
    this.spriteSize = manifest.sprites;
    this.display = new Display(palette, manifest.effects);
    this.sheets = new SheetList(sheets);
    this.clear(palette.black);
  }

  /** Draws on the sheet in a slot from now on, or on `SCREEN`, with no clip. */
  setTarget(slot: number): void {
    const sheet = slot === SCREEN ? undefined : this.sheets.inSlot(slot);
    if (sheet) checkTargetSize(sheet);
    this.drawOn(sheet ? this.sheets.editSized(slot, sheet) : this.screen);
    this.state.target = sheet ? slot : SCREEN;
    this.state.resetClip();
  }

  /** No target outlasts a tick or a frame, so an error cannot leave the screen frozen. */
  leaveTarget(): void {
    if (this.state.target !== SCREEN) this.setTarget(SCREEN);
    this.releaseBackdrop();
  }

  setBlend(table: ColorTable | undefined): void {
    this.state.setBlend(table);
    const steps = table?.fit(this.palette);
    if (steps) this.watchdog?.spend(steps);
  }

  /** Puts a copy of the draw state back in force. */
  useState(copy: DrawState): void {
    const { state } = this;
    if (copy.target !== state.target) this.setTarget(copy.target);
    const { target } = state;
    state.copyFrom(copy);
    state.target = target;
    // A sheet may have been made smaller since.
    state.setClip(copy.clipLeft, copy.clipTop, copy.clipRight - copy.clipLeft, copy.clipBottom - copy.clipTop);
    if (copy.blend) this.setBlend(copy.blend);
  }

  /** A snapshot may have brought back the screen and the palette from before a reload. */
  restored(): void {
    this.drawOn(this.screen);
    this.state.blend?.fit(this.palette);
  }

  /** Takes a new cartridge, keeping whatever still fits. The drawing device calls it. */
  reload({ manifest, sheets }: Cartridge): void {
    const palette = new Palette(manifest.colors);
    const { width, height } = manifest.resolution;
    const fewerColors = palette.size < this.palette.size;
    if (width !== this.screen.width || height !== this.screen.height || palette.size !== this.palette.size) {
      this.resize(manifest.resolution, palette.size);
      this.clear(palette.black);
    }
    this.palette = palette;
    this.state.blend?.fit(palette);
    this.spriteSize = manifest.sprites;
    this.display.configure(palette, manifest.effects);
    // Captured and edited sheets may hold indexes that are gone.
    if (fewerColors) this.sheets.load([]);
    this.sheets.load(sheets);
  }
}
