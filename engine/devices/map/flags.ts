import type { Layer } from "../../cartridge/levels.ts";

/** The IntGrid value of a cell; 0 outside the layer, and on a layer of another kind. */
export function valueOfCell({ grid }: Layer, column: number, row: number): number {
  if (!grid || column < 0 || row < 0 || column >= grid.columns || row >= grid.rows) return 0;
  return grid.values[row * grid.columns + column];
}

export function valueAtPixel(layer: Layer, x: number, y: number): number {
  if (!layer.grid) return 0;
  const { cellSide } = layer.grid;
  return valueOfCell(layer, Math.floor((x - layer.x) / cellSide) | 0, Math.floor((y - layer.y) / cellSide) | 0);
}
