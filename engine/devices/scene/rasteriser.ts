// Triangles, row by row. A pixel belongs to a triangle if its middle is inside, or exactly on a top or a left edge, so
// two triangles that share an edge leave no gap and hit no pixel twice. Corners are whole sixteenths of a pixel, so an
// edge either passes through a pixel's middle or misses it by far more than rounding can move it.
import type { Rect } from "../camera/rect.ts";
import type { View } from "../camera/view.ts";
import type { Graphics } from "../draw/graphics.ts";
import { Paint, SPAN_SIZE, Spans } from "./spans.ts";
import { NEARNESS, SCREEN_X, SCREEN_Y, TO_FIRST_PIXEL, U, V, Vertices, Window, Z } from "./vertices.ts";

/** Which sides of a triangle are drawn. */
export const Facing = { front: 1, back: -1, both: 0 } as const;

export class Rasteriser {
  readonly window = new Window();
  readonly vertices: Vertices;
  readonly spans: Spans;
  facing: number = Facing.both;

  constructor(
    private readonly graphics: Graphics,
    private readonly view: View,
  ) {
    this.vertices = new Vertices(view, this.window);
    this.spans = new Spans(graphics, view);
  }

  /** Keeps drawing to the pane and the clip. */
  confine(pane: Rect): void {
    const { window } = this;
    const { state } = this.graphics;
    window.left = Math.max(pane.x, state.clipLeft) | 0;
    window.top = Math.max(pane.y, state.clipTop) | 0;
    window.right = Math.min(pane.x + pane.width, state.clipRight) | 0;
    window.bottom = Math.min(pane.y + pane.height, state.clipBottom) | 0;
  }

  clearDepth(pane: Rect): void {
    const { spans } = this;
    const { pixels, width } = this.graphics.target;
    this.graphics.spend(pane.width * pane.height);
    if (spans.depth.length < pixels.length) {
      spans.depth = new Float32Array(pixels.length);
      spans.shadowed = new Uint8Array(pixels.length);
    }
    for (let y = pane.y, at = y * width + pane.x; y < pane.y + pane.height; y++, at += width) {
      spans.depth.fill(0, at, at + pane.width);
      spans.shadowed.fill(0, at, at + pane.width);
    }
  }

  /** Twice the area on screen: positive when the front is seen. `a`, `b` and `c` are offsets of vertices. */
  area(a: number, b: number, c: number): number {
    const { data } = this.vertices;
    const x = data[a + SCREEN_X];
    const y = data[a + SCREEN_Y];
    return (data[c + SCREEN_X] - x) * (data[b + SCREEN_Y] - y) - (data[b + SCREEN_X] - x) * (data[c + SCREEN_Y] - y);
  }

  /** For a triangle that reaches behind the eye or beyond the guard band. */
  clipAndFill(a: number, b: number, c: number): void {
    const corners = this.vertices.clip(a, b, c);
    const { polygon } = this.vertices;
    for (let last = 2; last < corners; last++) {
      if (this.area(polygon[0], polygon[last - 1], polygon[last]) * this.facing < 0) continue;
      this.fill(polygon[0], polygon[last - 1], polygon[last]);
    }
  }

  fill(a: number, b: number, c: number): void {
    const { data } = this.vertices;
    const ay = data[a + SCREEN_Y];
    const by = data[b + SCREEN_Y];
    const cy = data[c + SCREEN_Y];
    const upper = ay <= by ? (ay <= cy ? a : c) : by <= cy ? b : c;
    const lower = ay <= by ? (by <= cy ? c : b) : ay <= cy ? c : a;
    this.scan(upper, a + b + c - upper - lower, lower);
  }

  /** The corners come from the top down. */
  private scan(a: number, b: number, c: number): void {
    const { spans, graphics } = this;
    const { data } = this.vertices;
    const { left, top, right, bottom } = this.window;
    const ax = data[a + SCREEN_X];
    const ay = data[a + SCREEN_Y];
    const bx = data[b + SCREEN_X];
    const by = data[b + SCREEN_Y];
    const cx = data[c + SCREEN_X];
    const cy = data[c + SCREEN_Y];
    const firstRow = ay < top ? top : (ay + TO_FIRST_PIXEL) | 0;
    const endRow = cy > bottom ? bottom : (cy + TO_FIRST_PIXEL) | 0;
    const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
    if (firstRow >= endRow || !(Math.abs(area) > 0)) return;
    const turnRow = Math.min(Math.max((by + TO_FIRST_PIXEL) | 0, firstRow), endRow);
    graphics.spend(Math.min(Math.abs(area) | 0, (endRow - firstRow) * (right - left)));

    const nearA = data[a + NEARNESS];
    const nearB = data[b + NEARNESS];
    const nearC = data[c + NEARNESS];
    const perX = ((nearB - nearA) * (cy - ay) - (nearC - nearA) * (by - ay)) / area;
    const perY = ((nearC - nearA) * (bx - ax) - (nearB - nearA) * (cx - ax)) / area;
    const { paint, fogStart } = spans;
    spans.fogged = data[a + Z] > fogStart || data[b + Z] > fogStart || data[c + Z] > fogStart;
    spans.nearness.base = nearA + (0.5 - ax) * perX + (0.5 - ay) * perY;
    spans.nearness.perX = perX;
    spans.nearness.perY = perY;
    const { perspective } = this.view;
    const endField = U + (paint === Paint.texture ? 2 : paint === Paint.gradient ? 1 : 0);
    for (let field = U; field < endField; field++) {
      const atA = data[a + field] * (perspective ? nearA : 1);
      const toB = data[b + field] * (perspective ? nearB : 1) - atA;
      const toC = data[c + field] * (perspective ? nearC : 1) - atA;
      const slope = field === V ? spans.v : spans.u;
      slope.perX = (toB * (cy - ay) - toC * (by - ay)) / area;
      slope.perY = (toC * (bx - ax) - toB * (cx - ax)) / area;
      slope.base = atA + (0.5 - ax) * slope.perX + (0.5 - ay) * slope.perY;
    }

    const longStep = (cx - ax) / (cy - ay);
    let long = ax + (firstRow + 0.5 - ay) * longStep + TO_FIRST_PIXEL;
    let shortStep = (bx - ax) / (by - ay);
    let short = ax + (firstRow + 0.5 - ay) * shortStep + TO_FIRST_PIXEL;
    const { list } = spans;
    let listed = 0;
    for (let y = firstRow; y < endRow; y++, long += longStep, short += shortStep) {
      if (y === turnRow) {
        shortStep = (cx - bx) / (cy - by);
        short = bx + (y + 0.5 - by) * shortStep + TO_FIRST_PIXEL;
      }
      const x = Math.max((area > 0 ? long : short) | 0, left);
      const end = Math.min((area > 0 ? short : long) | 0, right);
      list[listed] = y;
      list[listed + 1] = x;
      list[listed + 2] = end;
      // Kept unless it is empty. A branch here would be mispredicted in many of a small triangle's rows.
      listed += SPAN_SIZE & ((x - end) >> 31);
    }
    spans.listed = listed;
    spans.flush();
  }
}
