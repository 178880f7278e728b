// A game as the packer leaves it: checked, converted, and ready to play. The format may change freely, since a
// cartridge always travels with its runtime. Names and paths are JavaScript text; only `sources` and the map's
// levels hold Lua strings.
import type { Effects } from "./effects.ts";
import type { FrameSet } from "./frame-set.ts";
import type { IndexImage, Size } from "./image.ts";
import type { PackedMap } from "./levels.ts";
import type { PackedModel } from "./model.ts";
import type { PackedSound } from "./sound/piece.ts";

/** How the picture fills a page: by a whole number, which keeps pixels even, or as large as it fits. */
export const SCALINGS = ["integer", "fit"] as const;
export type Scaling = (typeof SCALINGS)[number];

export interface Manifest {
  name: string;
  id: string;
  /** Saves that were made under it are still found. */
  formerId?: string;
  resolution: Size;
  sprites: Size;
  zoom: number;
  /** `#rrggbb`; the first is index 1. */
  colors: string[];
  scripts: string[];
  bootScript?: string;
  hideMouseCursor: boolean;
  scaling?: Scaling;
  effects?: Partial<Effects>;
}

export interface PackedSheet {
  name: string;
  image: IndexImage;
  /** From an Aseprite file or a folder of frames. */
  frames?: FrameSet;
}

export interface FontBank extends Size {
  x: number;
  y: number;
  characters: string[];
  /** How far the pen moves for each character, in reading order. Without it, by the cell's width. */
  advances?: number[];
  /** Where the pen stands in a cell: the columns left of it, and the rows above the baseline. */
  left?: number;
  baseline?: number;
  /** In place of the font's. */
  image?: IndexImage;
}

export interface PackedFont {
  name: string;
  image: IndexImage;
  spaceWidth?: number;
  banks: FontBank[];
}

export interface Cartridge {
  manifest: Manifest;
  /** Every Lua file that the game may run, by its path, as a Lua string. */
  sources: Map<string, string>;
  sheets: PackedSheet[];
  fonts: PackedFont[];
  map?: PackedMap;
  models?: PackedModel[];
  /** Each data file by its path, as JSON whose strings are Lua strings. */
  data?: Map<string, string>;
  sound: PackedSound;
}
