// What has a place in the world but no sides: lines, discs and sprites that face the camera. They take fog, not light.

import { MAX_COORDINATE } from "../../cartridge/limits.ts";
import { clamp } from "../../math/clamp.ts";
import type { Rect } from "../camera/rect.ts";
import { magnitude, setVector, transformPoint } from "../camera/vector.ts";
import { NEAR } from "../camera/view.ts";
import type { Scene } from "./scene.ts";
import { Paint } from "./spans.ts";

/** A line is drawn this many pixels' worth nearer than it is, so that it shows on the surface that it lies on. */
const LINE_BIAS_PIXELS = 1.5;
/** Makes a texture coordinate that falls exactly between two texels take the later one, whatever the rounding. */
const TEXEL_TIE = 1e-6;

export class MarkPainter {
  private readonly from = new Float64Array(3);
  private readonly to = new Float64Array(3);

  constructor(private readonly scene: Scene) {}

  line(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number, color: number): void {
    const { scene, from, to } = this;
    const view = scene.cameras.currentView();
    const { spans, window } = scene.rasteriser;
    if (!this.locate(from, x0, y0, z0) || !this.locate(to, x1, y1, z1) || !this.trim(2, NEAR, MAX_COORDINATE)) return;
    this.project(from);
    this.project(to);
    if (!this.mayShow(from[0], from[1], to[0], to[1])) return;
    scene.begin();
    from[2] = view.nearness(from[2] - Math.min(LINE_BIAS_PIXELS / view.scaleAt(from[2]), from[2] / 2));
    to[2] = view.nearness(to[2] - Math.min(LINE_BIAS_PIXELS / view.scaleAt(to[2]), to[2] / 2));
    if (!this.trim(0, window.left, window.right) || !this.trim(1, window.top, window.bottom)) return;
    this.usePaint(color);
    const columns = Math.abs(Math.floor(to[0]) - Math.floor(from[0]));
    const steps = Math.max(columns, Math.abs(Math.floor(to[1]) - Math.floor(from[1])));
    scene.graphics.spend(steps);
    for (let step = 0; step <= steps; step++) {
      const share = steps === 0 ? 0 : step / steps;
      const x = Math.floor(from[0]) + Math.round((Math.floor(to[0]) - Math.floor(from[0])) * share);
      const y = Math.floor(from[1]) + Math.round((Math.floor(to[1]) - Math.floor(from[1])) * share);
      if (x < window.left || x >= window.right || y < window.top || y >= window.bottom) continue;
      this.flatten(from[2] + (to[2] - from[2]) * share);
      spans.add(y | 0, x | 0, (x + 1) | 0);
      spans.flush();
    }
  }

  /** It never shrinks below one pixel. */
  disc(x: number, y: number, z: number, radius: number, color: number): void {
    const { scene, from: centre } = this;
    const view = scene.cameras.currentView();
    if (!this.locateAhead(x, y, z) || !(radius >= 0 && radius <= MAX_COORDINATE)) return;
    const reach = Math.max(radius * this.stretch() * this.project(centre), 0.5);
    if (!this.mayShow(centre[0] - reach, centre[1] - reach, centre[0] + reach, centre[1] + reach)) return;
    scene.begin();
    scene.graphics.spend(Math.min(4 * reach * reach, view.pane.width * view.pane.height) | 0);
    const small = reach < 1;
    const middleX = small ? Math.floor(centre[0]) + 0.5 : centre[0];
    const middleY = small ? Math.floor(centre[1]) + 0.5 : centre[1];
    this.usePaint(color);
    const { spans, window } = scene.rasteriser;
    this.flatten(view.nearness(centre[2]));
    const end = Math.min(Math.round(middleY + reach), window.bottom);
    for (let row = Math.max(Math.round(middleY - reach), window.top); row < end; row++) {
      const down = row + 0.5 - middleY;
      const half = Math.sqrt(reach * reach - down * down);
      const left = Math.max(Math.round(middleX - half), window.left);
      const right = Math.min(Math.round(middleX + half), window.right);
      if (left < right) spans.add(row | 0, left | 0, right | 0);
    }
    spans.flush();
  }

  /** A rectangle of the current sheet that stands on (x, y, z), `height` units tall. */
  sprite(source: Rect, x: number, y: number, z: number, height: number, flipped: boolean): void {
    const { scene, from: foot } = this;
    const view = scene.cameras.currentView();
    const sheet = scene.graphics.sheets.at(scene.graphics.state.sheet);
    if (!sheet || source.width <= 0 || source.height <= 0) return;
    if (!this.locateAhead(x, y, z) || !(height > 0 && height <= MAX_COORDINATE)) return;
    scene.begin();
    const tall = height * this.stretch() * this.project(foot);
    const texels = source.height / tall;
    const half = source.width / texels / 2;
    const { spans, window } = scene.rasteriser;
    const { u, v } = spans;
    scene.useTexture(sheet, source.x, source.y, source.width, source.height);
    spans.fogged = foot[2] > spans.fogStart;
    spans.nearness.level(view.nearness(foot[2]));
    const weight = view.perspective ? spans.nearness.base : 1;
    const left = Math.round(foot[0] - half);
    const right = Math.round(foot[0] + half);
    const top = Math.round(foot[1] - tall);
    const bottom = Math.round(foot[1]);
    u.level(0);
    u.perX = (flipped ? -weight : weight) * (source.width / (right - left));
    u.base = (0.5 - (flipped ? right : left)) * u.perX + TEXEL_TIE * weight;
    v.level(0);
    v.perY = weight * (source.height / (bottom - top));
    v.base = (0.5 - top) * v.perY + TEXEL_TIE * weight;
    const from = Math.max(left, window.left);
    const to = Math.min(right, window.right);
    const first = Math.max(top, window.top);
    const end = Math.min(bottom, window.bottom);
    if (!(from < to && first < end)) return;
    scene.graphics.spend(((to - from) * (end - first)) | 0);
    for (let row = first; row < end; row++) spans.add(row | 0, from | 0, to | 0);
    spans.flush();
  }

  /** Whether the box with these opposite corners comes within a pixel of the pane. */
  private mayShow(x0: number, y0: number, x1: number, y1: number): boolean {
    const { x, y, width, height } = this.scene.cameras.view.pane;
    if ((x0 < x - 1 && x1 < x - 1) || (x0 > x + width + 1 && x1 > x + width + 1)) return false;
    return !((y0 < y - 1 && y1 < y - 1) || (y0 > y + height + 1 && y1 > y + height + 1));
  }

  private usePaint(color: number): void {
    const { spans } = this.scene.rasteriser;
    spans.paint = Paint.solid;
    spans.ink = this.scene.inkOf(color);
  }

  /** For a mark that is at one distance throughout. */
  private flatten(nearness: number): void {
    const { spans } = this.scene.rasteriser;
    spans.nearness.level(nearness);
    spans.fogged = this.scene.cameras.view.distanceAt(nearness) > spans.fogStart;
  }

  /** Takes a position in the innermost placement to view space. False if it is no place. */
  private locate(out: Float64Array, x: number, y: number, z: number): boolean {
    const { transforms, cameras } = this.scene;
    if (transforms.nested) transformPoint(out, 0, x, y, z, transforms.matrix);
    else setVector(out, x, y, z);
    transformPoint(out, 0, out[0], out[1], out[2], cameras.view.matrix);
    return magnitude(out[0], out[1], out[2]) <= MAX_COORDINATE;
  }

  private locateAhead(x: number, y: number, z: number): boolean {
    return this.locate(this.from, x, y, z) && this.from[2] >= NEAR && this.from[2] <= this.scene.lighting.fogEnd;
  }

  /** The innermost placement's scale, along its own y. */
  private stretch(): number {
    const { matrix } = this.scene.transforms;
    return magnitude(matrix[4], matrix[5], matrix[6]);
  }

  /** Takes x and y from view space to the screen. Returns the pixels in a unit there. */
  private project(point: Float64Array): number {
    const { view } = this.scene.cameras;
    const scale = view.scaleAt(Math.max(point[2], NEAR));
    point[0] = view.centreX + point[0] * scale;
    point[1] = view.centreY + point[1] * scale;
    return scale;
  }

  /** Shortens the line to where one coordinate is within a range. False if nothing is left. */
  private trim(axis: number, least: number, most: number): boolean {
    const { from, to } = this;
    if (Math.max(from[axis], to[axis]) < least || Math.min(from[axis], to[axis]) > most) return false;
    const change = to[axis] - from[axis];
    if (change === 0) return true;
    const start = (clamp(from[axis], least, most) - from[axis]) / change;
    const end = (to[axis] - clamp(to[axis], least, most)) / change;
    for (let field = 0; field < 3; field++) {
      const length = to[field] - from[field];
      from[field] += length * start;
      to[field] -= length * end;
    }
    return true;
  }
}
