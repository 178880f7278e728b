// Moves a lift, and with it the boxes that stand on it or are in its way.
import { type Box, type Firmness, moveBox, type Obstacles, overlap, TOUCH } from "./move.ts";

/** Pixels. A box that is this close above another stands on it. */
const STANDING = 0.01;

/**
 * Nothing stops the lift, but `obstacles` stop the riders. Gives those that it has squeezed against one. A lift that is
 * a platform only picks up what it reaches from below.
 */
export function carry<T extends Box>(
  lift: Box & { firmness: Firmness },
  dx: number,
  dy: number,
  riders: readonly T[],
  obstacles: Obstacles<Box>,
  beforeEachMove: () => void,
): T[] {
  const squeezed = new Set<T>();
  const shift = (vertical: boolean, distance: number): void => {
    const waiting = new Set(riders);
    const takeThoseOn = (base: Box): T[] =>
      [...waiting].filter((rider) => standsOn(rider, base) && waiting.delete(rider));
    const moveStack = (base: T, distance: number, pushed: boolean): void => {
      // The list grows as this goes, with the boxes that stand on a rider.
      const moves = [{ rider: base, wanted: distance, pushed }];
      for (const { rider, wanted, pushed } of moves) {
        beforeEachMove();
        const above = takeThoseOn(rider);
        const start = vertical ? rider.y : rider.x;
        moveBox(rider, vertical ? 0 : wanted, vertical ? wanted : 0, obstacles);
        const moved = (vertical ? rider.y : rider.x) - start;
        if (pushed && lift.firmness === "solid" && Math.abs(wanted - moved) > STANDING) squeezed.add(rider);
        for (const other of above) moves.push({ rider: other, wanted: moved, pushed: vertical && moved < 0 });
      }
    };
    for (const rider of takeThoseOn(lift)) moveStack(rider, distance, vertical && distance < 0);
    // The lowest first, so that a stack is picked up by its base.
    for (const rider of [...waiting].sort((a, b) => b.y + b.height - a.y - a.height)) {
      const wanted = pushOf(lift, rider, vertical, distance);
      if (wanted !== 0 && waiting.delete(rider)) moveStack(rider, wanted, true);
    }
    if (vertical) lift.y += distance;
    else lift.x += distance;
  };
  if (dx !== 0) shift(false, dx);
  if (dy !== 0) shift(true, dy);
  return [...squeezed];
}

function standsOn(rider: Box, base: Box): boolean {
  return Math.abs(rider.y + rider.height - base.y) <= STANDING && overlap(rider.x, rider.width, base.x, base.width);
}

/** How far a box must go to stay ahead of the lift; 0 if the lift does not reach it. */
function pushOf(lift: Box & { firmness: Firmness }, box: Box, vertical: boolean, distance: number): number {
  if (lift.firmness !== "solid" && !(lift.firmness === "platform" && vertical && distance < 0)) return 0;
  const inLine = vertical
    ? overlap(lift.x, lift.width, box.x, box.width)
    : overlap(lift.y, lift.height, box.y, box.height);
  const [liftStart, liftLength, start, length] = vertical
    ? [lift.y, lift.height, box.y, box.height]
    : [lift.x, lift.width, box.x, box.width];
  const gap = distance > 0 ? start - liftStart - liftLength : liftStart - start - length;
  return inLine && gap > -TOUCH ? Math.sign(distance) * Math.max(Math.abs(distance) - gap, 0) : 0;
}
