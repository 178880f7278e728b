// Small valid files of each kind, for tests that only need one to exist or to change.
import { encodeRgbaPng } from "../cli/pack/png.ts";

export const TILE_SIDE = 8;

/** One tile of a single grey, from 0 to 255. */
export function greyPng(grey: number): Uint8Array {
  const rgba = new Uint8Array(TILE_SIDE * TILE_SIDE * 4).map((_, at) => (at % 4 === 3 ? 255 : grey));
  return encodeRgbaPng({ width: TILE_SIDE, height: TILE_SIDE, rgba });
}

/** A square LDtk level in which every cell holds `flag` and the first tile of tiles.png. */
export function filledMap(cells: number, flag: number): string {
  const intGridCsv = new Array(cells * cells).fill(flag);
  const autoLayerTiles = intGridCsv.map((_, at) => ({
    px: [(at % cells) * TILE_SIDE, Math.floor(at / cells) * TILE_SIDE],
    src: [0, 0],
    f: 0,
  }));
  const grid = { __gridSize: TILE_SIDE, __cWid: cells, __cHei: cells, __tilesetRelPath: "tiles.png" };
  const layer = { __identifier: "Ground", __type: "IntGrid", ...grid, intGridCsv, autoLayerTiles };
  return JSON.stringify({ levels: [{ identifier: "Level", layerInstances: [layer] }] });
}

/** A sound file whose one effect is a square note of a second. */
export function oneNoteSounds(name: string): string {
  const instruments = [{ index: 0, wave: "SQUARE", sustain: 1, harmonics: [1] }];
  const beats = [{ note: "C4", beat: 0, duration: 1, volume: 1 }];
  const musicalBars = [{ index: 0, name, instrumentIndex: 0, tempo: 60, volume: 1, beats }];
  return JSON.stringify({ instruments, musicalBars, sequences: [] });
}
