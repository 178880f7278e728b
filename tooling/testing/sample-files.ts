// Small valid files of each kind, for tests that only need one to exist or to change.
import { encodeRgbaPng } from "../../cli/pack/image/png.ts";
import { gridLayer, level, tile } from "./ldtk.ts";

const TILE_SIDE = 8;

/** One tile of a single grey, from 0 to 255. */
export function greyPng(grey: number): Uint8Array {
  const rgba = new Uint8Array(TILE_SIDE * TILE_SIDE * 4).map((_, at) => (at % 4 === 3 ? 255 : grey));
  return encodeRgbaPng({ width: TILE_SIDE, height: TILE_SIDE, rgba });
}

/** A square LDtk level in which every cell holds `flag`, a digit, and the first tile of tiles.png. */
export function filledMap(cells: number, flag: number): string {
  const rows: string[] = new Array(cells).fill(String(flag).repeat(cells));
  const autoLayerTiles = Array.from({ length: cells * cells }, (_, at) =>
    tile((at % cells) * TILE_SIDE, Math.floor(at / cells) * TILE_SIDE),
  );
  const layer = gridLayer("Ground", TILE_SIDE, rows, { __tilesetRelPath: "tiles.png", autoLayerTiles });
  return JSON.stringify({ levels: [level("Level", [layer])] });
}

/** A sound file whose one effect is a square note of a second. */
export function oneNoteSounds(name: string): string {
  const instruments = [{ index: 0, wave: "SQUARE", sustain: 1, harmonics: [1] }];
  const beats = [{ note: "C4", beat: 0, duration: 1, volume: 1 }];
  const musicalBars = [{ index: 0, name, instrumentIndex: 0, tempo: 60, volume: 1, beats }];
  return JSON.stringify({ instruments, musicalBars, sequences: [] });
}
