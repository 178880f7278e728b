import type { Cartridge } from "../../cartridge/cartridge.ts";
import type { Size } from "../../cartridge/image.ts";
import { MAX_SCREEN_SIDE } from "../../cartridge/limits.ts";
import { LuaFault } from "../../lua/errors.ts";
import type { ColorTable } from "./color-table.ts";
import { Display } from "./display.ts";
import { type DrawState, SCREEN } from "./draw-state.ts";
import { FrameScreen } from "./frame-screen.ts";
import { Palette } from "./palette.ts";
import type { Sheet } from "./sheet.ts";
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
  /** Only in a match, once `_draw(alpha)` has run. During a frame, it holds the ticks' screen instead. */
  private ofFrames?: FrameScreen;
  /** Whether the screen is the ticks', and frames have another. */
  hidesFrames = false;

  constructor({ manifest, sheets }: Cartridge) {
    const palette = new Palette(manifest.colors);
    super(manifest.resolution, palette.size);
    this.palette = palette;
    this.spriteSize = manifest.sprites;
    this.display = new Display(palette, manifest.effects);
    this.sheets = new SheetList(sheets);
    this.clear(palette.black);
  }

  /** What a host shows. */
  get shown(): Sheet {
    return this.hidesFrames && this.ofFrames ? this.ofFrames.screen : this.screen;
  }

  /** Goes from the ticks' screen to the frames', or back. */
  useFrameScreen(inFrame: boolean): void {
    const { screen, screenStencil, ofFrames: known } = this;
    const fits = known?.screen.width === screen.width && known.screen.height === screen.height;
    const other = fits ? known : new FrameScreen(screen);
    if (inFrame) other.follow(screen);
    [this.screen, this.screenStencil] = [other.screen, other.stencil];
    [other.screen, other.stencil] = [screen, screenStencil];
    this.ofFrames = other;
    this.hidesFrames = !inFrame;
    if (this.state.target === SCREEN) this.drawOn(this.screen);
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
