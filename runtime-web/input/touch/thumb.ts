// What a thumb's place on a round control means. Places run from -1 to 1 across the control, with Y up.

import type { PadButton } from "../../../engine/devices/input/events.ts";
import { clamp } from "../../../engine/math/clamp.ts";

const DEAD_ZONE = 0.15;
/** A stick is at full tilt this far out, so that the thumb need not leave the control. */
const STICK_REACH = 0.7;
/** Each direction covers 135 degrees, which makes eight equal slices. */
const DIRECTION_EDGE = Math.sin(Math.PI / 8);

/** Takes a dead zone out of a length, so that the result rises from 0 with no step, and stops at 1. */
export function rescale(length: number, deadZone: number): number {
  return clamp((length - deadZone) / (1 - deadZone), 0, 1);
}

export function stickAt(x: number, y: number): [number, number] {
  const length = Math.hypot(x, y);
  const scale = length && rescale(length / STICK_REACH, DEAD_ZONE) / length;
  return [x * scale, y * scale];
}

export function directionsAt(x: number, y: number): PadButton[] {
  const length = Math.hypot(x, y);
  if (length < DEAD_ZONE) return [];
  const shares = { up: y, down: -y, left: -x, right: x };
  return (Object.keys(shares) as (keyof typeof shares)[]).filter((name) => shares[name] / length > DIRECTION_EDGE);
}
