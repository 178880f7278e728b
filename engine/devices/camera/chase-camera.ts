import type { Correction } from "../device.ts";
import { AIM_RATE, EYE_RATE, Follower } from "./follower.ts";
import { Shake } from "./shake.ts";
import { setVector } from "./vector.ts";

/** The 3D camera of one pane: either put somewhere, or chasing. */
export class ChaseCamera {
  readonly eye = Float64Array.of(0, 2, 5);
  readonly aim = new Float64Array(3);
  /** How fast the aim moves during a chase, in units a second. */
  speed = 0;
  /** When it was last placed. */
  placedAt = Number.NEGATIVE_INFINITY;
  readonly shake = new Shake();
  private readonly easedEye = new Follower(EYE_RATE);
  private readonly easedAim = new Follower(AIM_RATE);

  cut(): void {
    this.easedEye.cut();
    this.easedAim.cut();
  }

  beginCorrection(): Correction[] {
    return [this.easedEye.beginCorrection(), this.easedAim.beginCorrection()];
  }

  look(time: number, x: number, y: number, z: number, aimX: number, aimY: number, aimZ: number): void {
    setVector(this.eye, x, y, z);
    setVector(this.aim, aimX, aimY, aimZ);
    this.speed = 0;
    this.placedAt = time;
  }

  chase(time: number, x: number, y: number, z: number, aimX: number, aimY: number, aimZ: number): void {
    this.easedEye.step(time, x, y, z);
    this.easedAim.step(time, aimX, aimY, aimZ);
    this.eye.set(this.easedEye.position);
    this.aim.set(this.easedAim.position);
    this.speed = this.easedAim.speed();
    this.placedAt = time;
  }
}
