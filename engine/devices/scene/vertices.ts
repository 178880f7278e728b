// The vertices of whatever is being drawn, in one flat array, and the clipping of triangles between them.
// Functions pass offsets into the array rather than numbers, so nothing is boxed or allocated on the way.
import { NEAR, type View } from "../camera/view.ts";

/** A vertex's fields: its place in view space, its texture coordinates, its place on screen and its nearness. */
export const X = 0;
export const Y = 1;
export const Z = 2;
export const U = 3;
export const V = 4;
export const SCREEN_X = 5;
export const SCREEN_Y = 6;
export const NEARNESS = 7;
export const STRIDE_BITS = 3;
const STRIDE = 1 << STRIDE_BITS;

/** Where a vertex lies. A triangle whose corners share one of the first six is not drawn. */
const LEFT = 1;
const RIGHT = 2;
const ABOVE = 4;
const BELOW = 8;
const BEHIND = 16;
/** Set by whoever draws, for reasons of its own. */
export const LEFT_OUT = 32;
const BEYOND_GUARD = 64;
export const HIDDEN = BEYOND_GUARD - 1;
export const NEEDS_CLIPPING = BEHIND | BEYOND_GUARD;

/** Corners snap to sixteenths of a pixel, which makes the fill rule exact. */
const SUBPIXELS = 16;
/** Pixels from the middle of the pane. Within this band triangles are not cut, only scanned where they are visible. */
const GUARD = 4096;
const CLIP_PLANES = 5;
/** Room after the last vertex for those that clipping makes: two for each plane, and as many again for rounding. */
const SPARE_VERTICES = 4 * CLIP_PLANES;

/** Under the least miss, 1 / (16 * 16 * 8192) of a pixel, and over the error of adding up an edge's steps. */
const TIE = 1e-7;
/** Adding this and rounding down gives the first pixel whose middle is at or after a coordinate. */
export const TO_FIRST_PIXEL = 0.5 - TIE;

/** The part of the screen being drawn. Right and bottom are exclusive. */
export class Window {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
}

/** Takes three `firstPixels`. Most far-off triangles lie between two rows or columns of pixels, and so cover none. */
export function reachesPixels(a: number, b: number, c: number): boolean {
  const changes = (a ^ b) | (a ^ c);
  return changes >> 16 !== 0 && changes << 16 !== 0;
}

export class Vertices {
  data = new Float64Array(0);
  /** For each vertex, where it lies. */
  places = new Uint8Array(0);
  /** For each vertex, the first column and row of the window at or after it, in the low and the high 16 bits. */
  firstPixels = new Int32Array(0);
  /** The offsets of the corners that `clip` leaves. */
  polygon = new Int32Array(SPARE_VERTICES);
  private sparePolygon = new Int32Array(SPARE_VERTICES);
  private count = 0;

  constructor(
    private readonly view: View,
    private readonly window: Window,
  ) {}

  /** Starts again with this many vertices, whose fields are yet to be set. */
  reserve(count: number): void {
    this.count = count;
    if (count + SPARE_VERTICES <= this.places.length) return;
    this.places = new Uint8Array(2 * count + SPARE_VERTICES);
    this.firstPixels = new Int32Array(this.places.length);
    this.data = new Float64Array(this.places.length * STRIDE);
  }

  /** Takes a range of positions into view space, as the vertices of the same numbers. */
  load(positions: Float32Array, matrix: Float64Array, first = 0, end = this.count): void {
    const { data } = this;
    // Read once: the JIT cannot know that `data` is not the matrix.
    const xPerX = matrix[0];
    const xPerY = matrix[4];
    const xPerZ = matrix[8];
    const xOffset = matrix[12];
    const yPerX = matrix[1];
    const yPerY = matrix[5];
    const yPerZ = matrix[9];
    const yOffset = matrix[13];
    const zPerX = matrix[2];
    const zPerY = matrix[6];
    const zPerZ = matrix[10];
    const zOffset = matrix[14];
    for (let vertex = first; vertex < end; vertex++) {
      const at = vertex << STRIDE_BITS;
      const x = positions[3 * vertex];
      const y = positions[3 * vertex + 1];
      const z = positions[3 * vertex + 2];
      data[at + X] = x * xPerX + y * xPerY + z * xPerZ + xOffset;
      data[at + Y] = x * yPerX + y * yPerY + z * yPerZ + yOffset;
      data[at + Z] = x * zPerX + y * zPerY + z * zPerZ + zOffset;
    }
  }

  /** Works out the screen fields and the places of a range of vertices. */
  project(first = 0, end = this.count): void {
    const { data, places, firstPixels } = this;
    const { perspective, focal, centreX, centreY, range } = this.view;
    const { left, top, right, bottom } = this.window;
    for (let vertex = first; vertex < end; vertex++) {
      const at = vertex << STRIDE_BITS;
      const z = data[at + Z];
      if (!(z >= NEAR)) {
        places[vertex] = BEHIND;
        continue;
      }
      const shrink = perspective ? 1 / z : 1;
      const across = data[at + X] * focal * shrink;
      const down = data[at + Y] * focal * shrink;
      const x = Math.floor((centreX + across) * SUBPIXELS + 0.5) * (1 / SUBPIXELS);
      const y = Math.floor((centreY + down) * SUBPIXELS + 0.5) * (1 / SUBPIXELS);
      data[at + SCREEN_X] = x;
      data[at + SCREEN_Y] = y;
      data[at + NEARNESS] = perspective ? shrink : range - z;
      const place = (x < left ? LEFT : x > right ? RIGHT : 0) | (y < top ? ABOVE : y > bottom ? BELOW : 0);
      places[vertex] = Math.abs(across) <= GUARD && Math.abs(down) <= GUARD ? place : place | BEYOND_GUARD;
      const column = x < left ? left : x > right ? right : (x + TO_FIRST_PIXEL) | 0;
      const row = y < top ? top : y > bottom ? bottom : (y + TO_FIRST_PIXEL) | 0;
      firstPixels[vertex] = column | (row << 16);
    }
  }

  /** Cuts a triangle to the near plane and the guard band. Returns how many corners are left in `polygon`. */
  clip(a: number, b: number, c: number): number {
    let corners = 3;
    let made = this.count;
    this.polygon[0] = a;
    this.polygon[1] = b;
    this.polygon[2] = c;
    for (let plane = 0; plane < CLIP_PLANES; plane++) {
      const { polygon, sparePolygon: kept } = this;
      let keptCount = 0;
      for (let corner = 0; corner < corners; corner++) {
        const from = polygon[corner];
        const to = polygon[(corner + 1) % corners];
        const fromInside = this.clearance(from, plane) >= 0;
        if (fromInside) kept[keptCount++] = from;
        if (fromInside === this.clearance(to, plane) >= 0) continue;
        if (made === this.count + SPARE_VERTICES) return 0;
        // Always from the inside out, so that both triangles on an edge cut it at the very same point.
        this.cut(fromInside ? from : to, fromInside ? to : from, plane, made << STRIDE_BITS);
        kept[keptCount++] = made++ << STRIDE_BITS;
      }
      this.polygon = kept;
      this.sparePolygon = polygon;
      corners = keptCount;
    }
    this.project(this.count, made);
    return corners;
  }

  /** How far inside a plane a vertex is: the near plane, then the guard band's four sides. */
  private clearance(at: number, plane: number): number {
    const { data, view } = this;
    if (plane === 0) return data[at + Z] - NEAR;
    const offset = data[at + (plane <= 2 ? X : Y)] * view.focal;
    return GUARD * (view.perspective ? data[at + Z] : 1) + (plane & 1 ? offset : -offset);
  }

  private cut(inside: number, outside: number, plane: number, out: number): void {
    const { data } = this;
    const clearance = this.clearance(inside, plane);
    const share = clearance / (clearance - this.clearance(outside, plane));
    for (let field = X; field <= V; field++) {
      data[out + field] = data[inside + field] + (data[outside + field] - data[inside + field]) * share;
    }
    data[out + Z] = Math.max(data[out + Z], NEAR);
  }
}
