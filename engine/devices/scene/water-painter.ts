// Water is a grid, fixed to the world so that it does not swim, over the part of the sea that the camera can see.
// Each vertex gets a tone, from trough to crest, and each pixel takes its colour from the tone. Beyond the grid the
// sea is flat to the horizon.

import { MAX_COORDINATE } from "../../cartridge/limits.ts";
import { Facing } from "./rasteriser.ts";
import type { Scene } from "./scene.ts";
import { Paint } from "./spans.ts";
import { HIDDEN, LEFT_OUT, NEEDS_CLIPPING, reachesPixels, STRIDE_BITS, U, Z } from "./vertices.ts";
import { MOST_CELLS, WaterGrid } from "./water-grid.ts";
import type { Waves } from "./waves.ts";

/** Over three vertices for the shortest train. */
const CELLS_PER_WAVE = 8;
/** From where its cells would be narrower than this on screen, the grid has cells of twice the size. */
const LEAST_CELL_PIXELS = 6;
/** In pixels' worth of work, for the watchdog. */
const CELL_COST = 64;
/** Where the waves end, in wavelengths from the eye, unless the fog ends sooner. */
const WAVES_IN_SIGHT = 7;
/** The flat sea's half width, in times the distance at which the waves end. */
const HORIZON = 1000;
/** How far the flat sea lies under the grid, in the same measure, so that calm water does not flicker. */
const SHEET_GAP = 0.001;

export class WaterPainter {
  private readonly grid = new WaterGrid();
  /** Two rows of the grid, which take turns. */
  private readonly positions = new Float32Array(2 * 3 * (MOST_CELLS + 2));
  /** The box of sea in view: least x and z, then most. */
  private readonly seen = new Float64Array(4);

  constructor(private readonly scene: Scene) {}

  /** The colours are those of `Spans.gradient`, from the troughs to the crests. */
  draw(waves: Waves): void {
    const { scene } = this;
    const view = scene.begin();
    scene.rasteriser.spans.paint = Paint.gradient;
    scene.rasteriser.facing = Facing.both;
    view.ray(view.centreX, view.centreY);
    const inSight = WAVES_IN_SIGHT * waves.length + 2 * Math.abs(view.point[1]);
    const sight = view.perspective ? Math.min(scene.lighting.fogEnd, inSight) : view.range;
    if (!(sight + Math.abs(view.point[0]) + Math.abs(view.point[2]) <= MAX_COORDINATE)) return;
    const cell = waves.length / CELLS_PER_WAVE;
    const close = view.perspective ? Math.min((view.focal * cell) / LEAST_CELL_PIXELS, sight) : sight;
    this.drawGrid(waves, cell, 0, close, sight);
    if (close < sight) this.drawGrid(waves, 2 * cell, close, sight, sight);
    this.drawHorizon(waves, sight);
  }

  /** The cells that reach between two distances ahead. */
  private drawGrid(waves: Waves, finestCell: number, from: number, to: number, sight: number): void {
    const { scene, seen, grid, positions } = this;
    const { view, time } = scene.cameras;
    const { vertices, spans, window } = scene.rasteriser;
    this.findSeen(to, waves.floor);
    const side = Math.max(seen[2] - seen[0], seen[3] - seen[1]);
    if (!(side <= MAX_COORDINATE)) return;
    let cell = finestCell;
    while (side / cell > MOST_CELLS - 1) cell *= 2;
    grid.lay(seen, cell, waves, time);
    grid.confine(view, window, from, to + 2 * cell);
    const { columns, rows, starts, ends } = grid;
    scene.graphics.spend(columns * rows * CELL_COST);
    vertices.reserve(2 * columns);

    const { data, places } = vertices;
    const middle = spans.gradient.length / 2;
    const contrast = middle / (waves.height || 1);
    for (let row = 0; row < rows; row++) {
      // The corners of the cells above and below.
      const start = Math.min(starts[row], starts[row + 1]);
      const end = Math.max(ends[row], ends[row + 1]) + 1;
      if (start >= end) continue;
      const below = (row & 1) * columns;
      const above = columns - below;
      grid.raise(row, start, end, positions, below);
      vertices.load(positions, view.matrix, below + start, below + end);
      vertices.project(below + start, below + end);
      for (let vertex = below + start; vertex < below + end; vertex++) {
        const distance = Math.abs(data[(vertex << STRIDE_BITS) + Z]);
        if (distance < from || distance > to + 2 * cell) places[vertex] |= LEFT_OUT;
        const far = view.perspective ? Math.min(distance / sight, 1) : 0;
        data[(vertex << STRIDE_BITS) + U] = middle + positions[3 * vertex + 1] * contrast * (1 - far * far * far);
      }
      if (starts[row] < ends[row]) this.strip(above + starts[row], below + starts[row], ends[row] - starts[row]);
    }
  }

  /** Follows the pane's corners out to the sea's floor, or as far as `sight`. */
  private findSeen(sight: number, floor: number): void {
    const { seen } = this;
    const { view } = this.scene.cameras;
    const { point, direction, matrix, pane } = view;
    seen.fill(Number.POSITIVE_INFINITY, 0, 2).fill(Number.NEGATIVE_INFINITY, 2);
    for (let corner = 0; corner < 4; corner++) {
      view.ray(pane.x + (corner & 1) * pane.width, pane.y + (corner >> 1) * pane.height);
      const ahead = direction[0] * matrix[2] + direction[1] * matrix[6] + direction[2] * matrix[10];
      const toFloor = (floor - point[1]) / direction[1];
      const length = toFloor > 0 ? Math.min(toFloor, sight / ahead) : sight / ahead;
      for (let axis = 0; axis < 2; axis++) {
        const start = point[2 * axis];
        const end = start + direction[2 * axis] * length;
        seen[axis] = Math.min(seen[axis], start, end);
        seen[axis + 2] = Math.max(seen[axis + 2], start, end);
      }
    }
  }

  /** A flat sheet under the deepest trough, which shows only where the grid does not. */
  private drawHorizon(waves: Waves, sight: number): void {
    const { positions, seen, scene } = this;
    const { vertices, spans } = scene.rasteriser;
    const reach = sight * HORIZON;
    for (let corner = 0; corner < 4; corner++) {
      positions[3 * corner] = seen[0] + (corner & 1 ? reach : -reach);
      positions[3 * corner + 1] = waves.floor - sight * SHEET_GAP;
      positions[3 * corner + 2] = seen[1] + (corner & 2 ? reach : -reach);
    }
    vertices.reserve(4);
    vertices.load(positions, scene.cameras.view.matrix);
    vertices.project();
    spans.paint = Paint.solid;
    spans.ink = spans.gradient[spans.gradient.length >> 1];
    this.strip(0, 2, 1);
  }

  /** Cells side by side, between two rows of vertices that start at these numbers. */
  private strip(above: number, below: number, cells: number): void {
    const { rasteriser } = this.scene;
    const { places, firstPixels } = rasteriser.vertices;
    for (let a = above, d = below; a < above + cells; a++, d++) {
      const b = a + 1;
      const c = d + 1;
      if ((places[a] & places[b] & places[c] & places[d] & HIDDEN) !== 0) continue;
      if (((places[a] | places[b] | places[c] | places[d]) & NEEDS_CLIPPING) === 0) {
        const atA = firstPixels[a];
        const atC = firstPixels[c];
        if (reachesPixels(atA, firstPixels[b], atC))
          rasteriser.fill(a << STRIDE_BITS, b << STRIDE_BITS, c << STRIDE_BITS);
        if (reachesPixels(atA, atC, firstPixels[d]))
          rasteriser.fill(a << STRIDE_BITS, c << STRIDE_BITS, d << STRIDE_BITS);
      } else {
        rasteriser.clipAndFill(a << STRIDE_BITS, b << STRIDE_BITS, c << STRIDE_BITS);
        rasteriser.clipAndFill(a << STRIDE_BITS, c << STRIDE_BITS, d << STRIDE_BITS);
      }
    }
  }
}
