// A player with no screen, in real time, for tests and for load.
import { randomBytes } from "node:crypto";
import type { Cartridge } from "../../engine/cartridge/cartridge.ts";
import { TICK_MILLISECONDS } from "../../engine/cartridge/tick-rate.ts";
import type { Console } from "../../engine/console/console.ts";
import type { InputEvent } from "../../engine/devices/input/events.ts";
import { Xorwow } from "../../engine/math/xorwow.ts";
import { codeFrom, LONG_CODE_LENGTH } from "../../engine/net/codes.ts";
import type { Ending } from "../../engine/net/endings.ts";
import type { Pairing } from "../../engine/net/link/link.ts";
import { type Conditions, ImpairedLink } from "../../engine/net/link/simulated.ts";
import { MatchClient } from "../../engine/net/match/client/client.ts";
import type { MatchHost } from "../../engine/net/match/match-console.ts";
import { MatchSession } from "../../engine/net/match/session.ts";
import { NODE_CLOCK } from "../rooms/platform.ts";

/** A script would rather hear that its server has gone than wait a minute for it. */
const PATIENCE_MILLISECONDS = 5000;

export interface JoinOptions {
  cartridge: Cartridge;
  host: MatchHost;
  conditions: Conditions;
  /** Of the made-up delays and losses. */
  seed: number;
  /** Both count from the moment of joining. */
  frames: number;
  input: readonly (InputEvent & { frame: number })[];
  /** The console is as it was after the last frame. */
  finished(game: Console): void;
}

/** Resolves when the last frame is confirmed or the game has met an error, or with why the room could not be played. */
export function joinRoom(pairing: Pairing, code: string, options: JoinOptions): Promise<Ending | undefined> {
  const { cartridge, host, conditions, frames, input } = options;
  const clock = NODE_CLOCK;
  const name = codeFrom(randomBytes(LONG_CODE_LENGTH));
  const random = new Xorwow(options.seed);
  let game: Console;
  let first: number | undefined;
  let nextEvent = 0;
  let finished = frames === 0;
  let cancelTimer = (): void => {};

  return new Promise((resolve) => {
    const unlessFinished =
      <T>(say: (value: T) => void) =>
      (value: T): void => {
        if (!finished) say(value);
      };
    const client = new MatchClient({
      cartridge,
      clock,
      name,
      canHost: false,
      seatData: input.flatMap((event) => (event.type === "seatData" && event.frame <= 1 && event.json) || []).at(0),
      host: {
        ...host,
        log: unlessFinished(host.log),
        error: unlessFinished((report) => {
          host.error(report);
          finished = true;
        }),
      },
      joined(joined): void {
        game = joined;
        first ??= client.tick;
        session.joined();
        if (frames === 0) options.finished(game);
      },
      repaired: (difference) =>
        host.warn(
          `This player's game differed from the room's at ${difference?.path ?? "some value"}, and was repaired.`,
        ),
      confirmed(tick): void {
        if (finished || first === undefined) return;
        client.draw(1);
        if (finished || tick - first < frames) return;
        finished = true;
        options.finished(game);
      },
    });
    const end = (ending?: Ending): void => {
      cancelTimer();
      session.leave({ forGood: true });
      resolve(ending);
    };
    const session = new MatchSession({
      pairing,
      clock,
      client,
      key: name,
      patience: PATIENCE_MILLISECONDS,
      wrap: (link) => new ImpairedLink(link, conditions, clock, () => random.unit()),
      ended: end,
    });
    const run = (): void => {
      cancelTimer = clock.after(TICK_MILLISECONDS / 2, run);
      client.update();
      while (!finished && first !== undefined && (client.overdue ?? -1) > -1) {
        // After a hitch several frames' events are due. In one tick, their presses would merge.
        const frame = Math.min(input[nextEvent]?.frame, client.tick + 1 - first);
        while (input[nextEvent]?.frame === frame) client.send(input[nextEvent++]);
        client.step();
      }
      if (finished && first !== undefined) end();
    };
    session.join(code);
    run();
  });
}
