// The easing that both cameras share. Each step closes the gap by 1 - exp(-rate dt). That alone would trail a moving
// target by half a frame more at 60 Hz than at 144 Hz, so a step also takes the target to have moved in a straight
// line since the last one, and solves for that exactly.
import { distance } from "gl-matrix/esm/vec3.js";
import { exp } from "../../math/deterministic.ts";
import type { Correction } from "../device.ts";
import { setVector } from "./vector.ts";

/** Per second. */
export const EYE_RATE = 9;
export const AIM_RATE = 12;
/** After a longer gap (a menu, another scene) the camera cuts, since sliding from a stale place looks like a fault. */
export const CUT_AFTER_SECONDS = 0.2;

/** A point that eases toward a moving target. */
export class Follower {
  readonly position = new Float64Array(3);
  /** Whether the last step was a cut. */
  jumped = true;
  /** Where the target was at the last step, and where it is at this one. */
  private readonly target = new Float64Array(3);
  private readonly goal = new Float64Array(3);
  private time = Number.NaN;
  private cuts = 0;

  constructor(private readonly rate: number) {}

  /** Makes the next step jump to its target. */
  cut(): void {
    this.time = Number.NaN;
    this.cuts++;
  }

  /** It goes on from where it was on screen, unless the correction has cut more or less often than the guess did. */
  beginCorrection(): Correction {
    const { time, cuts, jumped } = this;
    const [position, target] = [this.position.slice(), this.target.slice()];
    return {
      replayed: (): void => {
        this.position.set(position);
        this.target.set(target);
        this.jumped = jumped;
        this.time = this.cuts === cuts ? time : Number.NaN;
      },
    };
  }

  step(time: number, x: number, y: number, z: number): void {
    const { position, target } = this;
    const elapsed = time - this.time;
    // The second test lets a camera recover once the game stops giving it NaN.
    this.jumped = !(Math.abs(elapsed) <= CUT_AFTER_SECONDS && Number.isFinite(position[0] + position[1] + position[2]));
    if (!this.jumped && elapsed <= 0) return;
    const kept = this.jumped ? 0 : exp(-this.rate * elapsed);
    const trailed = (1 - kept) / (this.rate * elapsed);
    const goal = setVector(this.goal, x, y, z);
    for (let axis = 0; axis < 3; axis++) {
      const lag = (position[axis] - target[axis]) * kept - (goal[axis] - target[axis]) * trailed;
      position[axis] = this.jumped ? goal[axis] : goal[axis] + lag;
      target[axis] = goal[axis];
    }
    this.time = time;
  }

  /** In units a second. It is as smooth as the path. */
  speed(): number {
    return this.rate * distance(this.position, this.target);
  }
}
