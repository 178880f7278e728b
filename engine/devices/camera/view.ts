// How one camera sees the world in one pane. The world is right-handed with y up. View space has x to the right,
// y down and z ahead, in world units, so a point is on screen at `centre + focal * (x, y) / z`, without the division
// under an orthographic lens.
import { lookAt, multiply } from "gl-matrix/esm/mat4.js";
import { distance, normalize } from "gl-matrix/esm/vec3.js";
import { tan } from "../../math/deterministic.ts";
import type { ChaseCamera } from "./chase-camera.ts";
import { Rect } from "./rect.ts";
import { magnitude, setVector, transformPoint } from "./vector.ts";

/** Nothing nearer to the eye is drawn. Depth is stored as 1/z, so a small value costs no precision. */
export const NEAR = 0.01;
export const WIDEST_DEGREES = 170;
/** An orthographic camera sees this many times its own span beyond twice the distance to its aim. */
const ORTHOGRAPHIC_SPANS = 64;
const UP = Float64Array.of(0, 1, 0);
/** Stands in for `UP` when the camera looks straight down. */
const NORTH = Float64Array.of(0, 0, -1);
const Y_DOWN_Z_AHEAD = Float64Array.of(1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1);

export class Lens {
  /** The angle across the pane's shorter side. */
  degrees = 60;
  /** What is added to it at `fullSpeed` and beyond. */
  widening = 10;
  fullSpeed = 20;
  /** World units across the pane's shorter side for an orthographic lens; otherwise 0. */
  span = 0;

  /** What is not given stays as it was. */
  setPerspective(degrees = this.degrees, widening = this.widening, fullSpeed = this.fullSpeed): void {
    this.degrees = degrees;
    this.widening = widening;
    this.fullSpeed = fullSpeed;
    this.span = 0;
  }
}

export class View {
  /** From the world to view space. */
  readonly matrix = new Float64Array(16);
  readonly pane = new Rect();
  perspective = true;
  focal = 1;
  centreX = 0;
  centreY = 0;
  /** How far an orthographic lens sees. */
  range = 0;
  /** Results: valid until the next call. */
  readonly point = new Float64Array(3);
  readonly direction = new Float64Array(3);

  update(camera: ChaseCamera, lens: Lens, pane: Rect, time: number): void {
    const { eye, aim, shake } = camera;
    const { matrix } = this;
    lookAt(matrix, eye, aim, eye[0] === aim[0] && eye[2] === aim[2] ? NORTH : UP);
    multiply(matrix, Y_DOWN_Z_AHEAD, matrix);
    matrix[12] += shake.x(time);
    matrix[13] += shake.y(time);
    const side = Math.min(pane.width, pane.height);
    const degrees = lens.degrees + lens.widening * Math.min(camera.speed / lens.fullSpeed, 1);
    const halfAngle = (Math.min(degrees, WIDEST_DEGREES) * Math.PI) / 360;
    this.perspective = lens.span === 0;
    this.focal = this.perspective ? side / 2 / tan(halfAngle) : side / lens.span;
    this.range = ORTHOGRAPHIC_SPANS * lens.span + 2 * distance(eye, aim);
    this.pane.set(pane.x, pane.y, pane.width, pane.height);
    this.centreX = pane.x + pane.width / 2;
    this.centreY = pane.y + pane.height / 2;
  }

  /** Puts a world position into `point`, in view space. */
  toView(x: number, y: number, z: number): Float64Array {
    transformPoint(this.point, 0, x, y, z, this.matrix);
    return this.point;
  }

  /** Pixels for each world unit, at a distance ahead. */
  scaleAt(z: number): number {
    return this.perspective ? this.focal / z : this.focal;
  }

  /** What the depth buffer holds for a distance ahead. It is linear across the screen, and larger when nearer. */
  nearness(z: number): number {
    return this.perspective ? 1 / z : this.range - z;
  }

  /** The inverse of `nearness`. */
  distanceAt(nearness: number): number {
    return this.perspective ? 1 / nearness : this.range - nearness;
  }

  /** Puts a world position's place on screen and its distance ahead into `point`. False if it is behind. */
  toScreen(x: number, y: number, z: number): boolean {
    const point = this.toView(x, y, z);
    const scale = this.scaleAt(point[2]);
    point[0] = this.centreX + point[0] * scale;
    point[1] = this.centreY + point[1] * scale;
    return point[2] >= NEAR && Number.isFinite(point[0] + point[1]);
  }

  /** Puts the ray through a place on screen into `point` and `direction`, which has length 1. */
  ray(screenX: number, screenY: number): void {
    const { matrix, point, direction, perspective } = this;
    const x = (screenX - this.centreX) / this.focal;
    const y = (screenY - this.centreY) / this.focal;
    this.turnBack(point, (perspective ? 0 : x) - matrix[12], (perspective ? 0 : y) - matrix[13], -matrix[14]);
    this.turnBack(direction, perspective ? x : 0, perspective ? y : 0, 1);
    normalize(direction, direction);
  }

  /** Whether a ball in view space may touch the pane. NaN does not. */
  sees(centre: Float64Array, radius: number): boolean {
    const { pane } = this;
    const z = centre[2];
    if (!(z + radius >= NEAR)) return false;
    return this.within(centre[0], z, radius, pane.width) && this.within(centre[1], z, radius, pane.height);
  }

  private within(offset: number, z: number, radius: number, pixels: number): boolean {
    const half = pixels / 2 / this.focal;
    return Math.abs(offset) <= (this.perspective ? half * z + radius * magnitude(1, half, 0) : half + radius);
  }

  /** The matrix only turns and moves, so its transpose undoes the turn. */
  private turnBack(out: Float64Array, x: number, y: number, z: number): void {
    const m = this.matrix;
    setVector(out, m[0] * x + m[1] * y + m[2] * z, m[4] * x + m[5] * y + m[6] * z, m[8] * x + m[9] * y + m[10] * z);
  }
}
