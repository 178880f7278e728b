import { toSmallInteger } from "../../lua/numbers.ts";
import type { Context, Correction } from "../device.ts";
import type { Surface } from "../draw/surface.ts";
import { ChaseCamera } from "./chase-camera.ts";
import { FollowCamera } from "./follow-camera.ts";
import { CUT_AFTER_SECONDS } from "./follower.ts";
import { Rect } from "./rect.ts";
import { magnitude } from "./vector.ts";
import { Lens, View } from "./view.ts";

export const MAX_PANES = 4;

/** Split screen: the panes, their cameras, and which one is being drawn. The whole screen is pane 1 of 1. */
export class Cameras {
  flat: FollowCamera[] = [];
  chasing: ChaseCamera[] = [];
  lens = new Lens();
  /** The level that 2D cameras keep to. */
  bounds?: Rect;
  /** Goes up whenever a new 3D picture begins, which is what empties the depth buffer. */
  picture = 0;
  /** Always the same object; `currentView` brings it up to date. */
  readonly view = new View();
  private index = 0;
  private count = 1;
  private tickIndex = 0;
  private tickCount = 1;
  private readonly rect = new Rect();
  private target?: Surface["target"];
  private viewPicture = -1;
  private viewTime = 0;
  private readonly listener = new View();
  private readonly heard = new Float64Array(2);

  constructor(
    private readonly clock: Pick<Context, "renderTime">,
    private readonly surface: Surface,
  ) {
    this.reset();
  }

  reset(): void {
    this.flat = Array.from({ length: MAX_PANES }, () => new FollowCamera());
    this.chasing = Array.from({ length: MAX_PANES }, () => new ChaseCamera());
    this.lens = new Lens();
    this.bounds = undefined;
    if (this.count > 1) this.select(0, 1);
    this.picture++;
  }

  beginCorrection(): Correction[] {
    return [...this.flat, ...this.chasing].flatMap((camera) => camera.beginCorrection());
  }

  get time(): number {
    return this.clock.renderTime;
  }

  /** Two panes halve the longer side. Three or four are quarters, so that every player sees as much. */
  get pane(): Rect {
    const { width, height } = this.surface.target;
    const { index, count } = this;
    const columns = count > 2 || (count === 2 && width >= height) ? 2 : 1;
    const rows = count > columns ? 2 : 1;
    const x = index % columns === 0 ? 0 : width >> 1;
    const y = index < columns ? 0 : height >> 1;
    const right = columns === 2 && x === 0 ? width >> 1 : width;
    const bottom = rows === 2 && y === 0 ? height >> 1 : height;
    return this.rect.set(x, y, right - x, bottom - y);
  }

  /** A change of target begins a new picture. */
  followTarget(): void {
    if (this.target !== this.surface.target) this.picture++;
    this.target = this.surface.target;
  }

  currentView(): View {
    this.followTarget();
    if (this.viewPicture !== this.picture || this.viewTime !== this.time) {
      this.viewPicture = this.picture;
      this.viewTime = this.time;
      this.view.update(this.chasing[this.index], this.lens, this.pane, this.time);
    }
    return this.view;
  }

  /** Clips drawing to a pane, counted from 0, and moves the 2D origin to its corner. */
  select(index: number, count: number): Rect {
    this.index = index;
    this.count = count;
    this.picture++;
    const { pane } = this;
    this.surface.state.setClip(pane.x, pane.y, pane.width, pane.height);
    // Not `-pane.x`, which can be -0.
    this.surface.state.setCamera(0 - pane.x, 0 - pane.y);
    return pane;
  }

  beginFrame(): void {
    this.tickIndex = this.index;
    this.tickCount = this.count;
  }

  /** The pane that a frame chose ends with it, as the clip does. */
  endFrame(): void {
    this.index = this.tickIndex;
    this.count = this.tickCount;
    this.picture++;
  }

  /** The current pane's 3D camera, about to be moved. */
  moveCamera(): ChaseCamera {
    this.picture++;
    return this.chasing[this.index];
  }

  /** The lens, about to be changed. */
  changeLens(): Lens {
    this.picture++;
    return this.lens;
  }

  /** Eases the current pane's 2D camera, and scrolls drawing by it. */
  follow(x: number, y: number): FollowCamera {
    const { pane } = this;
    const camera = this.flat[this.index];
    camera.follow(this.time, x, y, pane, this.bounds);
    this.surface.state.setCamera(toSmallInteger(camera.left - pane.x), toSmallInteger(camera.top - pane.y));
    return camera;
  }

  /** The pan and the volume of a sound, for the nearest of the cameras in use. It is at full volume within `reach`. */
  hear(x: number, y: number, z: number, reach: number): Float64Array {
    const { heard, listener, chasing } = this;
    let latest = Number.NEGATIVE_INFINITY;
    for (const camera of chasing) latest = Math.max(latest, camera.placedAt);
    let nearest = Number.POSITIVE_INFINITY;
    heard.fill(0);
    for (const camera of chasing) {
      if (camera.placedAt < latest - CUT_AFTER_SECONDS) continue;
      listener.update(camera, this.lens, this.pane, this.time);
      const point = listener.toView(x, y, z);
      const distance = magnitude(point[0], point[1], point[2]);
      if (!(distance < nearest)) continue;
      nearest = distance;
      heard[0] = distance > 0 ? point[0] / distance : 0;
      heard[1] = distance > reach ? reach / distance : 1;
    }
    return heard;
  }
}
