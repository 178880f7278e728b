// The animation-frame loop. Browsers send no frames to a hidden page, so that pauses the game by itself.
import { FrameClock } from "../../engine/console/clock.ts";
import type { PacingMeter } from "../display/pacing-meter.ts";

export interface LoopSteps {
  /** Reads the devices, and gives whether the game is to advance. */
  begin(): boolean;
  tick(): void;
  /** Gives whether it drew. */
  draw(alpha: number): boolean;
  /** `changed` is whether the game may have drawn something new. */
  present(changed: boolean): void;
}

export class Loop {
  /** Game seconds a real second. */
  speed = 1;
  private readonly clock = new FrameClock(() => performance.now());
  private request = 0;
  private last?: number;
  private gameTime = 0;

  constructor(
    private readonly steps: LoopSteps,
    private readonly pacing: PacingMeter,
  ) {}

  start(): void {
    this.request = requestAnimationFrame(this.frame);
  }

  stop(): void {
    cancelAnimationFrame(this.request);
  }

  /** Forgets the time since the last frame, so that the game does not rush to make up for a pause. */
  forgetTime(): void {
    this.last = undefined;
    this.clock.reset();
    this.pacing.skip();
  }

  private readonly frame = (timestamp: number): void => {
    // First, so that nothing thrown below can end the loop, and a step can stop it.
    this.start();
    const { steps, pacing, clock } = this;
    if (!steps.begin()) {
      steps.present(false);
      this.forgetTime();
      return;
    }
    this.gameTime += (timestamp - (this.last ?? timestamp)) * this.speed;
    this.last = timestamp;
    const ticked = clock.frame(this.gameTime, steps.tick) > 0;
    const drew = steps.draw(clock.alpha);
    const began = performance.now();
    steps.present(ticked || drew);
    pacing.spend("present", performance.now() - began);
    pacing.endFrame(timestamp);
  };
}
