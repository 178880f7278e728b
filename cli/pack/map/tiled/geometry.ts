// Where Tiled puts a map's cells and objects, in each of its orientations.
import type { TiledMap } from "./schema.ts";

export interface Point {
  x: number;
  y: number;
}

/** In cells, or in pixels. */
export interface Area extends Point {
  width: number;
  height: number;
}

/** The top left of the box around a cell. */
export function cellCorner(map: TiledMap, column: number, row: number): Point {
  const { orientation, tilewidth: width, tileheight: height } = map;
  if (orientation === "orthogonal") return { x: column * width, y: row * height };
  if (orientation === "oblique") return { x: column * width + row * map.skewx, y: row * height + column * map.skewy };
  if (orientation === "isometric") return { x: ((column - row - 1) * width) / 2, y: ((column + row) * height) / 2 };
  // A staggered map is one of hexagons whose straight sides have no length. Tiled makes the cell's size even.
  const side = orientation === "hexagonal" ? map.hexsidelength : 0;
  const [evenWidth, evenHeight] = [width & ~1, height & ~1];
  const step = (length: number): number => Math.floor((length - side) / 2) + side;
  const shift = (line: number): number => ((line & 1) === (map.staggerindex === "odd" ? 1 : 0) ? 0.5 : 0);
  return map.staggeraxis === "x"
    ? { x: column * step(evenWidth), y: (row + shift(column)) * evenHeight }
    : { x: (column + shift(row)) * evenWidth, y: row * step(evenHeight) };
}

/** An object's position on the screen. */
export function projected({ orientation, tilewidth, tileheight, skewx, skewy }: TiledMap, { x, y }: Point): Point {
  if (orientation === "oblique") return { x: x + (y / tileheight) * skewx, y: y + (x / tilewidth) * skewy };
  // An isometric map measures along both its axes in the cell's height.
  return orientation === "isometric" ? { x: ((x - y) * tilewidth) / (2 * tileheight), y: (x + y) / 2 } : { x, y };
}

export function areaAround(areas: readonly Area[]): Area {
  if (areas.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  const least = (value: (area: Area) => number): number =>
    areas.reduce((low, area) => Math.min(low, value(area)), Infinity);
  const [x, y] = [least((area) => area.x), least((area) => area.y)];
  return {
    x,
    y,
    width: -least((area) => -area.x - area.width) - x,
    height: -least((area) => -area.y - area.height) - y,
  };
}

/** The pixels that some cells cover. Every other line may be shifted, so two at each edge are looked at. */
export function pixelsOf(map: TiledMap, cells: Area): Area {
  const edges = (start: number, length: number): number[] =>
    [0, 1, length - 2, length - 1].filter((n) => n >= 0 && n < length).map((n) => start + n);
  const size = { width: map.tilewidth, height: map.tileheight };
  const { x, y, width, height } = areaAround(
    edges(cells.x, cells.width).flatMap((column) =>
      edges(cells.y, cells.height).map((row) => ({ ...cellCorner(map, column, row), ...size })),
    ),
  );
  return { x: Math.floor(x), y: Math.floor(y), width: Math.ceil(width), height: Math.ceil(height) };
}
