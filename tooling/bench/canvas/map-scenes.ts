// The scrolling map as someone would write it for Canvas 2D: a grid for each layer, and a call for each tile in view.
import {
  chunkKey,
  type PackedMap,
  PIECE_SIZE,
  PIECE_SOURCE_X,
  PIECE_SOURCE_Y,
  PIECE_WIDTH,
  PIECE_X,
  PIECE_Y,
  type Tiles,
} from "../../../engine/cartridge/levels.ts";
import { type CanvasScene, canvasImage } from "./page.ts";

interface TileGrid {
  side: number;
  /** Where each tile is in the tileset, by row and column. */
  cells: ({ x: number; y: number } | undefined)[][];
}

function gridOf({ chunks, chunkSide }: Tiles, levelSide: number): TileGrid {
  const grid: TileGrid = { side: 0, cells: [] };
  for (let top = 0; top < levelSide; top += chunkSide) {
    for (let left = 0; left < levelSide; left += chunkSide) {
      const pieces = chunks.get(chunkKey(left / chunkSide, top / chunkSide)) ?? [];
      for (let at = 0; at < pieces.length; at += PIECE_SIZE) {
        grid.side = pieces[at + PIECE_WIDTH];
        const [column, row] = [(left + pieces[at + PIECE_X]) / grid.side, (top + pieces[at + PIECE_Y]) / grid.side];
        grid.cells[row] ??= [];
        grid.cells[row][column] = { x: pieces[at + PIECE_SOURCE_X], y: pieces[at + PIECE_SOURCE_Y] };
      }
    }
  }
  return grid;
}

const scrollingMap: CanvasScene = (context, { map, manifest: { colors, resolution } }) => {
  const { levels, images } = map as PackedMap;
  const [{ layers, width }] = levels;
  const [tileset] = [...images.values()].map((image) => canvasImage(image, colors));
  const grids = layers.toReversed().map(({ tiles }) => gridOf(tiles as Tiles, width));
  const room = width - resolution.width;
  return (frame) => {
    const [left, top] = [(frame * 5) % room, (frame * 3) % room];
    context.fillStyle = colors[0];
    context.fillRect(0, 0, resolution.width, resolution.height);
    for (const { side, cells } of grids) {
      for (let row = Math.floor(top / side); row * side < top + resolution.height; row++) {
        for (let column = Math.floor(left / side); column * side < left + resolution.width; column++) {
          const cell = cells[row]?.[column];
          if (!cell) continue;
          context.drawImage(tileset, cell.x, cell.y, side, side, column * side - left, row * side - top, side, side);
        }
      }
    }
  };
};

export default {
  "map of 256 x 256 16-pixel tiles": scrollingMap,
  "map of 256 x 256 8-pixel tiles": scrollingMap,
  "made level of 256 x 256 8-pixel tiles": scrollingMap,
};
