import { toSmallInteger } from "../../lua/numbers.ts";
import type { Context, Correction } from "../device.ts";
import type { Surface } from "../draw/surface.ts";
import type { ChaseCamera } from "./chase-camera.ts";
import type { FollowCamera } from "./follow-camera.ts";
import { CUT_AFTER_SECONDS } from "./follower.ts";
import { Rect } from "./rect.ts";
import { Rig } from "./rig.ts";
import { Tickets } from "./tickets.ts";
import { magnitude } from "./vector.ts";
import { type Lens, View } from "./view.ts";

/** Split screen: the panes, their cameras, and which one is being drawn. The whole screen is pane 1 of 1. */
export class Cameras {
  /** Ticks and frames both move these. */
  readonly shown = new Rig();
  /** Only ticks move these, so they are the same on every screen. In a match, they are the ones that ticks read. */
  readonly ofTicks = new Rig();
  /** Whichever is in use. */
  rig = this.shown;
  readonly tickets = new Tickets();
  /** Goes up whenever a new 3D picture begins, which is what empties the depth buffer. */
  picture = 0;
  /** Always the same object; `currentView` brings it up to date. */
  readonly view = new View();
  private inFrame = false;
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
    private readonly clock: Pick<Context, "renderTime" | "drawsWithAlpha">,
    private readonly surface: Surface,
    private readonly inMatch = false,
  ) {
    if (inMatch) this.rig = this.ofTicks;
    this.reset();
  }

  reset(): void {
    this.shown.reset();
    this.ofTicks.reset();
    if (this.count > 1) this.select(0, 1);
    this.picture++;
  }

  beginCorrection(): Correction[] {
    return [...this.shown.flat, ...this.shown.chasing].flatMap((camera) => camera.beginCorrection());
  }

  /** Every change to `rig` goes through here. In a tick it is made to both, and last to the one in use. */
  change<T>(make: () => T): T {
    if (!this.inFrame) {
      const { rig } = this;
      this.rig = rig === this.shown ? this.ofTicks : this.shown;
      make();
      this.rig = rig;
    }
    return make();
  }

  /** Whether the 3D camera in use is not the one that is shown, because a frame has moved that. */
  get isBehindFrames(): boolean {
    return this.shown.chasing[this.index].placedAt > this.rig.chasing[this.index].placedAt;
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
      this.view.update(this.rig.chasing[this.index], this.rig.lens, this.pane, this.time);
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
    this.inFrame = true;
    this.rig = this.shown;
    this.picture++;
  }

  /** The pane that a frame chose ends with it, as the clip does. */
  endFrame(): void {
    this.index = this.tickIndex;
    this.count = this.tickCount;
    this.inFrame = false;
    if (this.inMatch) this.rig = this.ofTicks;
    this.picture++;
  }

  /** The current pane's 3D camera, about to be moved. */
  moveCamera(): ChaseCamera {
    this.picture++;
    return this.rig.chasing[this.index];
  }

  /** The lens, about to be changed. */
  changeLens(): Lens {
    this.picture++;
    return this.rig.lens;
  }

  /** Eases the current pane's 2D camera, and scrolls drawing by it. */
  follow(x: number, y: number): FollowCamera {
    const { pane } = this;
    const camera = this.rig.flat[this.index];
    camera.follow(this.time, x, y, pane, this.rig.bounds);
    this.surface.state.setCamera(toSmallInteger(camera.left - pane.x), toSmallInteger(camera.top - pane.y));
    return camera;
  }

  /** The pan and the volume of a sound, for the nearest of the cameras in use. It is at full volume within `reach`. */
  hear(x: number, y: number, z: number, reach: number): Float64Array {
    const { rig, shown } = this;
    const isFresh = rig === shown || !this.clock.drawsWithAlpha || rig.placedAt >= this.time - CUT_AFTER_SECONDS;
    const heard = this.hearWith(isFresh ? rig : shown, x, y, z, reach);
    if (!isFresh) heard.set([this.tickets.issue({ pan: heard[0], volume: heard[1] }), 1]);
    return heard;
  }

  private hearWith(
    { chasing, lens, placedAt: latest }: Rig,
    x: number,
    y: number,
    z: number,
    reach: number,
  ): Float64Array {
    const { heard, listener } = this;
    let nearest = Number.POSITIVE_INFINITY;
    heard.fill(0);
    for (const camera of chasing) {
      if (camera.placedAt < latest - CUT_AFTER_SECONDS) continue;
      listener.update(camera, lens, this.pane, this.time);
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
