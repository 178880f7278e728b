// Drives a client from the page's frames. The display's loop decides when ticks fall, so that motion stays even, and this
// keeps that loop in step with the match by running it a little fast or slow.
import { TICK_MILLISECONDS, TICKS_PER_SECOND } from "../../../engine/cartridge/tick-rate.ts";
import type { InputEvent } from "../../../engine/devices/input/events.ts";
import { clamp } from "../../../engine/math/clamp.ts";
import type { Clock } from "../../../engine/net/link/platform.ts";
import type { MatchClient } from "../../../engine/net/match/client/client.ts";
import type { Pilot } from "../../player/options.ts";
import type { Player } from "../../player/player.ts";

/** A frame may play a tick up to this many ticks early with no change of speed. A late one is always made up. */
const SLACK_TICKS = 1.25;
/** Beyond this, a tick is added or left out at once. */
const JUMP_TICKS = 2;
const SPEED_CHANGE = 0.04;
/** With no frame for this long, the tab is hidden, and the clock drives the client instead. */
const FRAMELESS_MILLISECONDS = 100;
const ROUTES = { direct: "Direct", relay: "Through the server" };

export class MatchPilot implements Pilot {
  /** Called after each picture that `_draw(alpha)` drew. */
  onDrawn?: (alpha: number) => void;
  private framedAt = 0;
  private cancelTimer?: () => void;

  constructor(
    private readonly player: Player,
    private readonly client: MatchClient,
    private readonly clock: Clock,
    private readonly isHost: () => boolean,
  ) {
    this.keepGoing();
  }

  stop(): void {
    this.cancelTimer?.();
    this.player.speed = 1;
  }

  send(event: InputEvent): void {
    this.client.send(event);
  }

  beginFrame(): void {
    const { client, player } = this;
    this.framedAt = this.clock.now();
    client.update();
    const overdue = client.overdue ?? 0;
    // The ticks of a frame are played together, so it is the first that must be in time.
    const error = overdue > 0 ? overdue : Math.min(0, overdue + SLACK_TICKS);
    player.speed = 1 + clamp(error, -1, 1) * SPEED_CHANGE;
    const coming = Math.max(1, TICKS_PER_SECOND / (player.pacing.report?.fps ?? TICKS_PER_SECOND));
    while ((client.overdue ?? 0) > JUMP_TICKS + coming - 1) client.step();
  }

  tick(): void {
    if ((this.client.overdue ?? Number.NEGATIVE_INFINITY) > -SLACK_TICKS - JUMP_TICKS) this.client.step();
  }

  draw(alpha: number): boolean {
    const drew = this.client.draw(alpha);
    if (drew) this.onDrawn?.(alpha);
    return drew;
  }

  describe(): string {
    const { updates, longestGap, lastCorrection, roundTrip, transport } = this.client.figures;
    const route = this.isHost() ? "Hosted on this screen" : transport ? ROUTES[transport] : "Not connected";
    return [
      `${route}, round trip ${Math.round(roundTrip)} ms`,
      `${updates} updates a second, longest gap ${Math.round(longestGap)} ms`,
      `Last correction: ${lastCorrection} ticks`,
    ].join("\n");
  }

  private keepGoing(): void {
    const { client, clock } = this;
    this.cancelTimer = clock.after(TICK_MILLISECONDS, () => this.keepGoing());
    if (clock.now() - this.framedAt < FRAMELESS_MILLISECONDS) return;
    client.update();
    while ((client.overdue ?? -1) > -1) client.step();
  }
}
