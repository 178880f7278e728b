// A match on a virtual clock: an authority, and screens on links as bad as a test likes. For tests and benchmarks.
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { FIXED_START_DATE } from "../../../engine/cartridge/start-date.ts";
import { TICK_MILLISECONDS } from "../../../engine/cartridge/tick-rate.ts";
import type { Console } from "../../../engine/console/console.ts";
import type { Difference } from "../../../engine/console/states.ts";
import type { PadButton } from "../../../engine/devices/input/events.ts";
import type { Ending } from "../../../engine/net/endings.ts";
import type { Link } from "../../../engine/net/link/link.ts";
import { type Conditions, ImpairedLink, linkPair } from "../../../engine/net/link/simulated.ts";
import { Authority, type AuthorityOptions } from "../../../engine/net/match/authority/authority.ts";
import { type ClientOptions, MatchClient } from "../../../engine/net/match/client/client.ts";
import type { MatchHost } from "../../../engine/net/match/match-console.ts";
import { seededRandom } from "./seeded-random.ts";
import { VirtualClock } from "./virtual-clock.ts";

export const START = { tick: 0, seed: 7, startDate: FIXED_START_DATE };

/** A host that keeps what the game logs. An error is a line too. */
export function loggingHost(log: string[]): MatchHost {
  return {
    now: () => performance.now(),
    timeoutSeconds: 30,
    log: (line) => log.push(line),
    warn: (line) => log.push(`warning: ${line}`),
    error: ({ message }) => log.push(`error: ${message}`),
  };
}

export interface ScreenOptions extends Partial<Omit<ClientOptions, "host">> {
  host?: Partial<MatchHost>;
  /** Whether to run `_draw(alpha)` in each frame. */
  draws?: boolean;
}

/** A client with 60 frames a second. */
export class SimulatedScreen {
  readonly client: MatchClient;
  readonly log: string[] = [];
  readonly repairs: (Difference | undefined)[] = [];
  readonly endings: Ending[] = [];
  /** Frames in which it was connected and had no tick to play. */
  stalls = 0;
  /** While set, it does nothing at all, like a page that the system has suspended. */
  frozen = false;
  /** Set once it has joined. */
  console!: Console;
  beforeFrame?: () => void;
  afterFrame?: () => void;

  constructor(
    cartridge: Cartridge,
    clock: VirtualClock,
    name: string,
    { host, draws, joined, ...options }: ScreenOptions = {},
  ) {
    this.client = new MatchClient({
      cartridge,
      clock,
      name,
      canHost: true,
      host: { ...loggingHost(this.log), ...host },
      joined: (game) => {
        this.console = game;
        joined?.(game);
      },
      repaired: (difference) => this.repairs.push(difference),
      ...options,
    });
    const { client } = this;
    client.onClose = (ending) => this.endings.push(ending);
    let hasPlayed = false;
    const frame = (): void => {
      clock.after(TICK_MILLISECONDS, frame);
      if (this.frozen) return;
      this.beforeFrame?.();
      client.update();
      if (client.overdue === undefined && hasPlayed) this.stalls++;
      hasPlayed ||= client.overdue !== undefined;
      while ((client.overdue ?? -1) > -1) client.step();
      if (draws) client.draw(1);
      this.afterFrame?.();
    };
    frame();
  }

  set(button: PadButton, down: boolean, player = 0): void {
    this.client.send({ type: "pad", player, source: "gamepad", button, down });
  }
}

export class SimulatedMatch {
  readonly clock = new VirtualClock();
  readonly random = seededRandom(1);
  readonly log: string[] = [];
  readonly authority: Authority;
  private screens = 0;

  constructor(
    readonly cartridge: Cartridge,
    options: Partial<AuthorityOptions> = {},
  ) {
    const { clock, log } = this;
    this.authority = new Authority({
      code: "TEST",
      cartridge,
      clock,
      start: START,
      host: loggingHost(log),
      ...options,
    });
  }

  /** A screen's end of a new link to the authority. `traffic` counts the bytes of the frames each way. */
  link(conditions: Conditions = {}, traffic = { up: 0, down: 0 }): Link {
    const { owner, guest } = linkPair(this.clock);
    for (const [end, way] of [[owner, "down"] as const, [guest, "up"] as const]) {
      for (const method of ["send", "post"] as const) {
        const pass = end[method].bind(end);
        end[method] = (bytes) => {
          traffic[way] += 1 + bytes.length;
          pass(bytes);
        };
      }
    }
    this.authority.accept(owner);
    return new ImpairedLink(guest, conditions, this.clock, this.random);
  }

  join(
    conditions: Conditions = {},
    options: ScreenOptions & { traffic?: { up: number; down: number } } = {},
  ): SimulatedScreen {
    // So that the screens' frames do not all fall together.
    this.clock.advance(this.random() * TICK_MILLISECONDS);
    const screen = new SimulatedScreen(this.cartridge, this.clock, `screen ${++this.screens}`, options);
    screen.client.attach(this.link(conditions, options.traffic));
    return screen;
  }

  run(seconds: number): void {
    this.clock.advance(seconds * 1000);
  }
}
