// Slides a box among tiles and other boxes. A move along one axis looks at everything on its way, so no speed is too
// great. A slanted move is halved until its parts are short or have nothing near them, and each part then goes along
// x and along y. So the box keeps to its line, and never catches on the seam between two tiles.

import { type ValueLayer, valueGrid, valueOfCell } from "./layer.ts";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A platform is one-way: it only stops what comes down on it from above. */
export type Firmness = "open" | "platform" | "solid";

export interface Obstacles<T extends Box> {
  layers: readonly ValueLayer[];
  /** For a collision value other than 0. */
  firmnessOf(value: number): Firmness;
  boxes: readonly (T & { firmness: Firmness })[];
}

/** What stopped each side: a collision value, or one of the boxes. */
export type Hits<T> = Record<"left" | "right" | "top" | "bottom", T | number | undefined>;

/** Pixels. A smaller overlap is rounding, and counts as touching. */
export const TOUCH = 1e-6;
/** Pixels that a slanted move may stray from its line. */
const SHORT_MOVE = 2;
/** Enough to follow a line through thousands of pixels of clutter. After that the parts are longer, but still safe. */
const MAX_HALVINGS = 4096;

/** Moves `box` by up to (dx, dy). Whatever it overlaps at the start does not hold it, so that it can get out. */
export function moveBox<T extends Box>(box: Box, dx: number, dy: number, obstacles: Obstacles<T>): Hits<T> {
  const move = new Move(box, obstacles);
  move.slide(dx, dy);
  return move.hits;
}

class Move<T extends Box> {
  readonly hits: Hits<T> = { left: undefined, right: undefined, top: undefined, bottom: undefined };
  private halvings = 0;
  /** How far the leading edge gets in the sweep under way, and what it meets there. */
  private reach = 0;
  private met: T | number | undefined;

  constructor(
    private readonly box: Box,
    private readonly obstacles: Obstacles<T>,
  ) {}

  slide(wantedX: number, wantedY: number): void {
    const { hits } = this;
    const dx = (hits.left ?? hits.right) === undefined ? wantedX : 0;
    const dy = (hits.top ?? hits.bottom) === undefined ? wantedY : 0;
    const slanted = dx !== 0 && dy !== 0 && Math.max(Math.abs(dx), Math.abs(dy)) > SHORT_MOVE;
    if (slanted && this.halvings++ < MAX_HALVINGS && this.hasObstacleNear(dx, dy)) {
      this.slide(dx / 2, dy / 2);
      this.slide(dx / 2, dy / 2);
      return;
    }
    if (dx !== 0) this.sweep(false, dx);
    if (dy !== 0) this.sweep(true, dy);
  }

  private sweep(vertical: boolean, distance: number): void {
    const { box } = this;
    const forward = distance > 0;
    const start = vertical ? box.y : box.x;
    const length = vertical ? box.height : box.width;
    const lead = forward ? length : 0;
    this.reach = start + distance + lead;
    this.met = undefined;
    for (const layer of this.obstacles.layers) this.meetTiles(layer, vertical, forward, start + lead);
    this.meetBoxes(vertical, forward, start + lead);
    let end = start + distance;
    if (this.met !== undefined) {
      this.hits[leadingSide(vertical, forward)] = this.met;
      end = this.reach - lead;
      // Rounding must not leave `x + width` beyond the wall, where the game would find itself inside.
      if (end + lead > this.reach) end -= Math.max(Math.abs(end), lead) * Number.EPSILON;
    }
    if (vertical) box.y = end;
    else box.x = end;
  }

  /** Walks the lines of cells ahead of `edge`, the nearest first. */
  private meetTiles(layer: ValueLayer, vertical: boolean, forward: boolean, edge: number): void {
    const { box } = this;
    const grid = valueGrid(layer);
    if (!grid) return;
    const { cellWidth, cellHeight, columns, rows } = grid;
    const cellSide = vertical ? cellHeight : cellWidth;
    const sideAcross = vertical ? cellWidth : cellHeight;
    const origin = vertical ? layer.y : layer.x;
    const lines = vertical ? rows : columns;
    const across = vertical ? box.x - layer.x : box.y - layer.y;
    const first = firstCell(across, sideAcross);
    const end = endCell(across + (vertical ? box.width : box.height), sideAcross, vertical ? columns : rows);
    const nearest = forward
      ? Math.max(Math.ceil((edge - origin - TOUCH) / cellSide), 0)
      : Math.min(Math.floor((edge - origin + TOUCH) / cellSide), lines) - 1;
    for (let line = nearest; line >= 0 && line < lines; line += forward ? 1 : -1) {
      const face = origin + (forward ? line : line + 1) * cellSide;
      if (this.isOutOfReach(face, forward)) return;
      for (let cell = first; cell < end; cell++) {
        const value = vertical ? valueOfCell(layer, cell, line) : valueOfCell(layer, line, cell);
        if (value === 0 || !stops(this.obstacles.firmnessOf(value), vertical && forward)) continue;
        this.reach = face;
        this.met = value;
        return;
      }
    }
  }

  private meetBoxes(vertical: boolean, forward: boolean, edge: number): void {
    const { x, y, width, height } = this.box;
    for (const other of this.obstacles.boxes) {
      const inLine = vertical ? overlap(x, width, other.x, other.width) : overlap(y, height, other.y, other.height);
      if (!inLine || !stops(other.firmness, vertical && forward)) continue;
      const face = vertical ? other.y + (forward ? 0 : other.height) : other.x + (forward ? 0 : other.width);
      const isBehind = forward ? face < edge - TOUCH : face > edge + TOUCH;
      if (isBehind || this.isOutOfReach(face, forward)) continue;
      this.reach = face;
      this.met = other;
    }
  }

  private isOutOfReach(face: number, forward: boolean): boolean {
    return forward ? face >= this.reach : face <= this.reach;
  }

  /** Whether anything lies in the rectangle around the whole move. */
  private hasObstacleNear(dx: number, dy: number): boolean {
    const { layers, boxes, firmnessOf } = this.obstacles;
    const x = this.box.x + Math.min(dx, 0);
    const y = this.box.y + Math.min(dy, 0);
    const width = this.box.width + Math.abs(dx);
    const height = this.box.height + Math.abs(dy);
    for (const layer of layers) {
      const grid = valueGrid(layer);
      if (!grid) continue;
      const { cellWidth, cellHeight, columns, rows } = grid;
      const endColumn = endCell(x + width - layer.x, cellWidth, columns);
      const endRow = endCell(y + height - layer.y, cellHeight, rows);
      for (let row = firstCell(y - layer.y, cellHeight); row < endRow; row++) {
        for (let column = firstCell(x - layer.x, cellWidth); column < endColumn; column++) {
          const value = valueOfCell(layer, column, row);
          if (value !== 0 && stops(firmnessOf(value), dy > 0)) return true;
        }
      }
    }
    return boxes.some((other) => overlap(x, width, other.x, other.width) && overlap(y, height, other.y, other.height));
  }
}

function leadingSide(vertical: boolean, forward: boolean): keyof Hits<unknown> {
  if (vertical) return forward ? "bottom" : "top";
  return forward ? "right" : "left";
}

function stops(firmness: Firmness, falling: boolean): boolean {
  return firmness === "solid" || (falling && firmness === "platform");
}

export function overlap(start: number, length: number, otherStart: number, otherLength: number): boolean {
  return start + TOUCH < otherStart + otherLength && otherStart + TOUCH < start + length;
}

function firstCell(start: number, cellSide: number): number {
  return Math.max(Math.floor((start + TOUCH) / cellSide), 0);
}

function endCell(end: number, cellSide: number, count: number): number {
  return Math.min(Math.ceil((end - TOUCH) / cellSide), count);
}
