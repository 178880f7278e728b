// The cells of the sea: which of them may be in view, and how high their corners are.
import { cos, sin } from "../../math/deterministic.ts";
import { NEAR, type View } from "../camera/view.ts";
import type { Window } from "./vertices.ts";
import { TRAINS, Waves } from "./waves.ts";

/** Cells along a side. Only a very high or wide view needs more, and gets larger cells instead. */
export const MOST_CELLS = 256;
/** Over the rounding of a position, which is kept in single precision, as a share of its size. */
const ROUNDING = 1e-6;

export class WaterGrid {
  /** Of corners. */
  columns = 0;
  rows = 0;
  /** For each row of corners, the range of the cells above it that may show. An empty one ends before it starts. */
  readonly starts = new Int32Array(MOST_CELLS + 3);
  readonly ends = new Int32Array(MOST_CELLS + 3);
  private west = 0.5;
  private north = 0.5;
  private cell = 0.5;
  private time = 0.5;
  private waves = new Waves();
  /** For each train, the sine and the cosine of the angle by which it advances from one column to the next. */
  private readonly turns = new Float64Array(2 * TRAINS.length);

  /** Covers a box: least x and z, then most. */
  lay(box: Float64Array, cell: number, waves: Waves, time: number): void {
    const west = Math.floor(box[0] / cell);
    const north = Math.floor(box[1] / cell);
    this.columns = (Math.ceil(box[2] / cell) - west + 1) | 0;
    this.rows = (Math.ceil(box[3] / cell) - north + 1) | 0;
    this.west = west * cell;
    this.north = north * cell;
    this.cell = cell;
    this.time = time;
    this.waves = waves;
    for (let train = 0; train < TRAINS.length; train++) {
      const turn = waves.frequency(train) * TRAINS[train].x * cell;
      this.turns[2 * train] = sin(turn);
      this.turns[2 * train + 1] = cos(turn);
    }
  }

  /** Sets `starts` and `ends` for the cells that may be in the window, between two distances ahead. */
  confine(view: View, window: Window, from: number, to: number): void {
    const { starts, ends, columns, rows, cell, waves } = this;
    const { matrix, focal, centreX, centreY } = view;
    starts.fill(0, 1, rows);
    ends.fill(columns - 1, 1, rows);
    starts[0] = starts[rows] = columns;
    ends[0] = ends[rows] = -1;
    for (let side = 0; side < 4; side++) {
      const sign = side & 1 ? -1 : 1;
      const edge =
        side < 2
          ? centreX - (side & 1 ? window.right : window.left)
          : centreY - (side & 1 ? window.bottom : window.top);

      this.keep(
        matrix,
        side >> 1,
        sign * focal,
        view.perspective ? sign * edge : 0,
        view.perspective ? 0 : sign * edge,
      );
    }
    // A cell that reaches from nearer than `from` to farther behind the eye than that is still drawn.
    this.keep(matrix, 0, 0, 1, from > 2 * cell + waves.height - waves.floor ? -from : -NEAR);
    this.keep(matrix, 0, 0, -1, to);
  }

  /** Drops the cells where `across * point[axis] + ahead * point.z + offset`, in view space, is negative throughout. */
  private keep(m: Float64Array, axis: number, across: number, ahead: number, offset: number): void {
    const { starts, ends, columns, rows, west, north, cell, waves } = this;
    const perX = across * m[axis] + ahead * m[2];
    const perY = across * m[4 + axis] + ahead * m[6];
    const perZ = across * m[8 + axis] + ahead * m[10];
    const rounding = ROUNDING * (Math.abs(west) + Math.abs(north) + (columns + rows) * cell - waves.floor);
    // At the first cell's best corner.
    const best =
      across * m[12 + axis] +
      ahead * m[14] +
      offset +
      perX * (perX > 0 ? west + cell + rounding : west - rounding) +
      perY * (perY > 0 ? waves.height + rounding : waves.floor - rounding) +
      perZ * (perZ > 0 ? north + cell + rounding : north - rounding);
    for (let row = 1; row < rows; row++) {
      const value = best + perZ * (row - 1) * cell;
      const zeroAt = -value / (perX * cell);
      if (perX > 0 && zeroAt > starts[row]) starts[row] = Math.min(zeroAt + 1, columns);
      if (perX < 0 && zeroAt + 1 < ends[row]) ends[row] = Math.max(zeroAt + 1, 0);
      if (starts[row] < ends[row] && !(perX === 0 && value < 0)) continue;
      starts[row] = columns;
      ends[row] = -1;
    }
  }

  /**
   * Puts a range of a row's corners into `positions`, where column 0 is vertex `first`. Along a row each train
   * advances by a fixed angle, so it is turned rather than computed anew. The three are spelled out, to stay in registers.
   */
  raise(row: number, start: number, end: number, positions: Float32Array, first: number): void {
    const { waves, west, cell, time, turns } = this;
    const z = this.north + row * cell;
    const phaseA = waves.phase(0, west, z, time);
    const phaseB = waves.phase(1, west, z, time);
    const phaseC = waves.phase(2, west, z, time);
    let sineA = waves.height * TRAINS[0].height * sin(phaseA);
    let sineB = waves.height * TRAINS[1].height * sin(phaseB);
    let sineC = waves.height * TRAINS[2].height * sin(phaseC);
    let cosineA = waves.height * TRAINS[0].height * cos(phaseA);
    let cosineB = waves.height * TRAINS[1].height * cos(phaseB);
    let cosineC = waves.height * TRAINS[2].height * cos(phaseC);
    const { hollow } = waves;
    const dips = hollow.depth !== 0 && Math.abs(Math.fround(z) - hollow.z) < hollow.radius;
    const turnSineA = turns[0];
    const turnCosineA = turns[1];
    const turnSineB = turns[2];
    const turnCosineB = turns[3];
    const turnSineC = turns[4];
    const turnCosineC = turns[5];
    for (let column = 0, at = 3 * first; column < end; column++, at += 3) {
      if (column >= start) {
        const x = Math.fround(west + column * cell);
        const dip = dips ? Math.fround(hollow.heightAt(x, Math.fround(z))) : 0;
        positions[at] = x;
        positions[at + 1] = Math.fround(Math.fround(dip + sineA) + sineB) + sineC;
        positions[at + 2] = z;
      }
      const nextA = sineA * turnCosineA + cosineA * turnSineA;
      const nextB = sineB * turnCosineB + cosineB * turnSineB;
      const nextC = sineC * turnCosineC + cosineC * turnSineC;
      cosineA = cosineA * turnCosineA - sineA * turnSineA;
      cosineB = cosineB * turnCosineB - sineB * turnSineB;
      cosineC = cosineC * turnCosineC - sineC * turnSineC;
      sineA = nextA;
      sineB = nextB;
      sineC = nextC;
    }
  }
}
