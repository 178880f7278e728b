// Steering by turning the phone like a wheel: the angle of gravity in the screen's plane, from where it was when the
// player tapped. Only a difference of angles is used, so it matters neither which way up the screen is, nor that iOS
// gives gravity the opposite sign.
import { rescale } from "./thumb.ts";

export const FULL_LOCK_DEGREES = 26;
const FULL_LOCK_RADIANS = (FULL_LOCK_DEGREES * Math.PI) / 180;
const DEAD_ZONE = 0.08;
/** With less gravity than this in its plane (m/s²) the phone is lying flat, and the angle is only noise. */
const LEAST_GRAVITY = 1.5;
/** A sensor reports many times a second. A device without one may never report at all. */
const PATIENCE_MS = 1000;

interface AskingMotion {
  /** Only Safari has this, and it must be called from a tap. */
  requestPermission?(): Promise<string>;
}

/** From -1, left, to 1, for a phone turned clockwise by `radians`. */
function steeringAt(radians: number): number {
  const turn = Math.atan2(Math.sin(radians), Math.cos(radians)) / FULL_LOCK_RADIANS;
  return Math.sign(turn) * rescale(Math.abs(turn), DEAD_ZONE) || 0;
}

export class Tilt {
  private running?: AbortController;
  private zero?: number;
  private silence?: ReturnType<typeof setTimeout>;

  /** `steer` is given each reading, and nothing once tilt has stopped. `missing` is told if no sensor answers. */
  constructor(
    private readonly steer: (x: number | undefined) => void,
    private readonly missing: () => void,
  ) {}

  /** Starts, or takes the way that the phone is held now as straight ahead. */
  async centre(): Promise<void> {
    this.stop();
    const running = new AbortController();
    this.running = running;
    const motion = globalThis.DeviceMotionEvent as AskingMotion | undefined;
    const answer = await motion?.requestPermission?.().catch(() => "denied");
    const { signal } = running;
    if (signal.aborted) return;
    if (!motion || answer === "denied") return this.missing();
    this.silence = setTimeout(this.missing, PATIENCE_MS);
    addEventListener("devicemotion", (event) => this.read(event), { signal });
    // After a quarter turn of the screen, the old centre would be full lock.
    screen.orientation?.addEventListener("change", () => this.stop(), { signal });
  }

  stop(): void {
    if (!this.running) return;
    this.running.abort();
    clearTimeout(this.silence);
    this.running = this.zero = undefined;
    this.steer(undefined);
  }

  private read({ accelerationIncludingGravity: gravity }: DeviceMotionEvent): void {
    if (typeof gravity?.x !== "number" || typeof gravity.y !== "number") return;
    clearTimeout(this.silence);
    const flat = Math.hypot(gravity.x, gravity.y) < LEAST_GRAVITY;
    const angle = Math.atan2(-gravity.x, gravity.y);
    if (!flat) this.zero ??= angle;
    this.steer(flat ? 0 : steeringAt(angle - (this.zero ?? angle)));
  }
}
