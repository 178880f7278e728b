import type { Cartridge } from "../../cartridge/cartridge.ts";
import type { Size } from "../../cartridge/image.ts";
import { Display } from "./display.ts";
import { Palette } from "./palette.ts";
import { SheetList } from "./sheet-list.ts";
import { Surface } from "./surface.ts";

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
    this.spriteSize = manifest.sprites;
    this.display.configure(palette, manifest.effects);
    // Captured and edited sheets may hold indexes that are gone.
    if (fewerColors) this.sheets.load([]);
    this.sheets.load(sheets);
  }
}
