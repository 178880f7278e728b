// From a glyph's curves to solid pixels.
import type { PathCommand } from "opentype.js/dist/opentype.mjs";

export type Point = [x: number, y: number];
export type Edge = [from: Point, to: Point];

const EDGES_PER_CURVE = 8;
/** Lines sampled in each row of pixels. */
const SCANLINES = 8;
/** A pixel is ink when this much of it is covered. A little under half, so that thin strokes do not break. */
const INK_COVERAGE = 0.42;

/** The outline as closed rings of straight edges. */
export function flatten(commands: PathCommand[]): Edge[] {
  const rings: Point[][] = [];
  for (const command of commands) {
    if (command.type === "Z") continue;
    if (command.type === "M") rings.push([]);
    const ring = rings[rings.length - 1];
    const end: Point = [command.x, command.y];
    if (command.type === "Q" || command.type === "C") {
      const controls: Point[] = [ring[ring.length - 1], [command.x1, command.y1]];
      if (command.type === "C") controls.push([command.x2, command.y2]);
      for (let step = 1; step < EDGES_PER_CURVE; step++) ring.push(onCurve([...controls, end], step / EDGES_PER_CURVE));
    }
    ring.push(end);
  }
  return rings.flatMap((ring) => ring.map((point, at): Edge => [point, ring[(at + 1) % ring.length]]));
}

function onCurve(controls: Point[], t: number): Point {
  if (controls.length === 1) return controls[0];
  const between = ([x, y]: Point, at: number): Point => [
    controls[at][0] + (x - controls[at][0]) * t,
    controls[at][1] + (y - controls[at][1]) * t,
  ];
  return onCurve(controls.slice(1).map(between), t);
}

/** The pixels inside the edges by the non-zero rule, in the rows from `top` up to but excluding `bottom`. */
export function inkedPixels(edges: Edge[], top: number, bottom: number): Point[] {
  const pixels: Point[] = [];
  for (let row = top; row < bottom; row++) {
    const coverage = new Map<number, number>();
    for (let line = 0; line < SCANLINES; line++) {
      for (const [left, right] of spansAt(edges, row + (line + 0.5) / SCANLINES)) {
        for (let x = Math.floor(left); x < right; x++) {
          coverage.set(x, (coverage.get(x) ?? 0) + (Math.min(right, x + 1) - Math.max(left, x)) / SCANLINES);
        }
      }
    }
    for (const [x, covered] of coverage) if (covered >= INK_COVERAGE) pixels.push([x, row]);
  }
  return pixels;
}

function spansAt(edges: Edge[], y: number): [left: number, right: number][] {
  const crossings = edges
    .filter(([[, fromY], [, toY]]) => fromY <= y !== toY <= y)
    .map(([[x0, y0], [x1, y1]]) => ({ x: x0 + ((x1 - x0) * (y - y0)) / (y1 - y0), turn: Math.sign(y1 - y0) }))
    .sort((a, b) => a.x - b.x);
  const spans: [number, number][] = [];
  let winding = 0;
  for (const [at, { x, turn }] of crossings.entries()) {
    if (winding !== 0) spans.push([crossings[at - 1].x, x]);
    winding += turn;
  }
  return spans;
}
