// What a page holds of a running game: its messages, and the few things that an advert or a shop needs.
import { PAGE_SCRIPT_GLOBAL } from "../../engine/cartridge/exported-page.ts";
import { MAX_WAITING, type Message } from "../../engine/devices/page/messages.ts";
import { messageOf, readMessage, seatDataOf } from "../../engine/devices/page/values.ts";
import type { Player } from "../player/player.ts";
import type { GameEvents, MountedGame } from "./types.ts";

/** So that a burst cannot overflow what the game has yet to read. */
const GIVEN_PER_TICK = 16;

export class GameHandle extends EventTarget {
  /** Held until there is a first listener, since a script may wait for a service before it adds one. */
  private readonly toPage: Message[] = [];
  private listening = false;
  private menuOpen = false;

  /** `toGame` holds what was sent before the game had loaded. */
  constructor(
    private readonly player: Player,
    private readonly toGame: Message[] = [],
  ) {
    super();
    player.addOns.push({
      beforeTick: () => {
        if (this.toGame.length === 0) return;
        for (const message of this.toGame.splice(0, GIVEN_PER_TICK)) player.send({ type: "message", ...message });
      },
      beginFrame: () => {
        if (this.menuOpen === player.menu.open) return;
        this.menuOpen = player.menu.open;
        const type: keyof GameEvents = this.menuOpen ? "menuopen" : "menuclose";
        queueMicrotask(() => this.dispatchEvent(new Event(type)));
      },
      introduce: () => this.tellSeat(),
      message: (message) => {
        if (this.listening || this.toPage.length < MAX_WAITING) this.toPage.push(message);
        this.deliverSoon();
      },
    });
  }

  override addEventListener(...values: Parameters<EventTarget["addEventListener"]>): void {
    super.addEventListener(...values);
    this.listening ||= values[0] === "message";
    this.deliverSoon();
  }

  send(name: string, value?: unknown): void {
    queueMessage(this.toGame, name, value);
  }

  setSeat(data: unknown): void {
    this.player.seatData = seatDataOf(data);
    this.tellSeat();
  }

  pause(): void {
    this.player.held = true;
  }

  resume(): void {
    this.player.held = false;
  }

  mute(): void {
    this.player.silence(true);
  }

  unmute(): void {
    this.player.silence(false);
  }

  restart(): void {
    this.player.restart();
  }

  destroy(): void {
    this.player.destroy();
  }

  private tellSeat(): void {
    const json = this.player.seatData;
    if (json !== undefined) this.player.send({ type: "seatData", player: 0, json });
  }

  /** Never from within a tick: a listener may restart or end the game. */
  private deliverSoon(): void {
    if (!this.listening || this.toPage.length === 0) return;
    queueMicrotask(() => {
      for (const message of this.toPage.splice(0)) this.dispatchEvent(messageEvent(message));
    });
  }
}

export function messageEvent(message: Message): GameEvents["message"] {
  return new CustomEvent("message", { detail: readMessage(message) });
}

/** Throws for a message that cannot go, and when the game has fallen too far behind. */
export function queueMessage(queue: Message[], name: string, value: unknown): void {
  if (queue.length >= MAX_WAITING) throw new RangeError(`${MAX_WAITING} messages are already waiting for the game.`);
  queue.push(messageOf(name, value));
}

/** Runs the game's own script, if this page has one. Its failure is the page's, and the game goes on. */
export async function runPageScript(game: GameHandle): Promise<void> {
  const main = (globalThis as { [PAGE_SCRIPT_GLOBAL]?: (game: MountedGame) => unknown })[PAGE_SCRIPT_GLOBAL];
  await main?.(game as MountedGame);
}
