// A player in a match who runs no game, and so costs next to nothing: for loading a server, and for watching its ticks.
// It sends what a real client does, as often, and checks no hash.
import { prepareGame } from "../../../cli/export/game.ts";
import { Packer } from "../../../cli/pack/packer.ts";
import { type InputEvent, PLAYER_COUNT } from "../../../engine/devices/input/events.ts";
import type { Ending } from "../../../engine/net/endings.ts";
import type { Link } from "../../../engine/net/link/link.ts";
import { cartridgeName } from "../../../engine/net/match/match-console.ts";
import { decodeEvents, encodeEvents } from "../../../engine/net/match/wire/events.ts";
import {
  type ClientMessage,
  fromAuthority,
  readMessage,
  writeMessage,
} from "../../../engine/net/match/wire/messages.ts";
import { readConfirmation, type Sample, STAMP_RANGE, writeInputs } from "../../../engine/net/match/wire/packets.ts";
import { PROTOCOL } from "../../../engine/net/protocol.ts";

/** In frames: a client with nothing to say still posts, and a lively player changes a button five times a second. */
const [POST_EVERY, CHANGE_EVERY] = [3, 12];
const LEAD_TICKS = 3;
const BUTTONS = ["south", "left", "right"] as const;

/** What a server of that game expects in a greeting. */
export async function cartridgeNameOf(folder: string): Promise<string> {
  return cartridgeName((await prepareGame(new Packer(folder), folder, "./")).cartridge);
}

export interface BotOptions {
  /** What `cartridgeNameOf` gives. */
  cartridge: string;
  name: string;
  data?: string;
  /** Told of each confirmed tick's input. */
  heard?(events: InputEvent[]): void;
}

export class Bot {
  /** Resolves when it has the state, and rejects with the ending if it is turned away first. */
  readonly joined: Promise<void>;
  /** The last confirmed tick. */
  tick = 0;
  player?: number;
  ending?: Ending;
  private playing = false;
  private received = 0;
  private samples: Sample[] = [];
  private frames = Math.floor(Math.random() * CHANGE_EVERY);
  private readonly down = new Set<string>();

  constructor(
    readonly link: Link,
    private readonly options: BotOptions,
  ) {
    const { cartridge, name, data } = options;
    this.joined = new Promise((resolve, reject) => {
      link.onPacket = (packet) => this.hear(packet);
      link.onClose = (ending) => {
        this.ending = ending;
        reject(new Error(ending));
      };
      link.onMessage = (whole) => {
        const { message, bytes } = readMessage(fromAuthority, whole);
        if (message.type === "packet") this.hear(bytes);
        else if (message.type === "roster") this.player = message.places[0] ?? undefined;
        else {
          this.tick = message.tick;
          this.playing = true;
          resolve();
        }
      };
    });
    const places = Array(PLAYER_COUNT).fill(null);
    this.tell({ type: "hello", protocol: PROTOCOL, cartridge, name, canHost: false, places, wanted: [0], data });
  }

  tell(message: ClientMessage): void {
    this.link.send(writeMessage(message));
  }

  /** Sends these as they are, whoever's seat they name. With none, it only says that it is there. */
  post(...events: InputEvent[]): void {
    const tick = Math.max(this.tick + LEAD_TICKS, (this.samples.at(-1)?.tick ?? this.received) + 1);
    if (events.length > 0) this.samples.push({ tick, input: encodeEvents(events) });
    const stamp = Math.floor(performance.now()) % STAMP_RANGE;
    this.link.post(writeInputs({ heard: this.tick, tick, stamp, after: this.received, samples: this.samples }));
  }

  /** One frame of mashing buttons. */
  play(): void {
    const { player, down } = this;
    if (!this.playing || player === undefined) return;
    if (++this.frames % CHANGE_EVERY === 0) {
      const button = BUTTONS[Math.floor(Math.random() * BUTTONS.length)];
      if (!down.delete(button)) down.add(button);
      this.post({ type: "pad", player, source: "gamepad", button, down: down.has(button) });
    } else if (this.samples.length > 0 || this.frames % POST_EVERY === 0) this.post();
  }

  leave(): void {
    this.tell({ type: "leave" });
    this.link.close("left");
  }

  private hear(packet: Uint8Array): void {
    const { first, ticks, received } = readConfirmation(packet);
    this.received = Math.max(this.received, received);
    this.samples = this.samples.filter(({ tick }) => tick > received);
    if (!this.playing || first > this.tick + 1) return;
    for (const { input } of ticks.slice(this.tick + 1 - first)) {
      this.tick++;
      this.options.heard?.(decodeEvents(input));
    }
  }
}
