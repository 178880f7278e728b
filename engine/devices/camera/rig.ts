import { ChaseCamera } from "./chase-camera.ts";
import { FollowCamera } from "./follow-camera.ts";
import type { Rect } from "./rect.ts";
import { Lens } from "./view.ts";

export const MAX_PANES = 4;

/** A camera of each kind for each pane, and what they share. */
export class Rig {
  flat: FollowCamera[] = [];
  chasing: ChaseCamera[] = [];
  lens = new Lens();
  /** The level that 2D cameras keep to. */
  bounds?: Rect;

  reset(): void {
    this.flat = Array.from({ length: MAX_PANES }, () => new FollowCamera());
    this.chasing = Array.from({ length: MAX_PANES }, () => new ChaseCamera());
    this.lens = new Lens();
    this.bounds = undefined;
  }

  /** When a 3D camera was last placed. */
  get placedAt(): number {
    let latest = Number.NEGATIVE_INFINITY;
    for (const camera of this.chasing) latest = Math.max(latest, camera.placedAt);
    return latest;
  }
}
