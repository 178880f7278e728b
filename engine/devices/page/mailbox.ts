import { TICKS_PER_SECOND } from "../../cartridge/tick-rate.ts";
import * as saved from "../../lua/schema.ts";
import type { Context } from "../device.ts";
import { type InputEvent, PLAYER_COUNT } from "../input/events.ts";
import { warningOnce } from "../warn-once.ts";
import { MAX_SENT_PER_SECOND, MAX_WAITING, type Message } from "./messages.ts";

export class Mailbox {
  /** What has come and is yet to be read, oldest first. It outlasts a change of script. */
  readonly inbox: Message[] = [];
  /** The JSON that each seat's page brought. */
  readonly seats = new Map<number, string>();
  /** What has been sent in the current second of the game's time. */
  private readonly sent = { second: 0, messages: 0, bytes: 0 };
  readonly warnOnce: (line: string) => void;

  constructor(
    private readonly context: Context,
    private readonly deliver: (message: Message) => void,
  ) {
    this.warnOnce = warningOnce(context);
  }

  take(events: readonly InputEvent[]): void {
    for (const event of events) {
      if (event.type === "message") this.arrive({ name: event.name, json: event.json, player: event.player });
      if (event.type !== "seatData") continue;
      if (event.json === undefined) this.seats.delete(event.player);
      else this.seats.set(event.player, event.json);
    }
  }

  /** Gives false if it would pass the limit for this second. It counts the same whether or not anybody listens. */
  send(message: Message): boolean {
    const { sent } = this;
    const second = Math.floor(this.context.ticks / TICKS_PER_SECOND);
    if (second !== sent.second) Object.assign(sent, { second, messages: 0, bytes: 0 });
    const bytes = sent.bytes + message.json.length;
    if (sent.messages >= MAX_SENT_PER_SECOND.messages || bytes > MAX_SENT_PER_SECOND.bytes) return false;
    sent.messages++;
    sent.bytes = bytes;
    this.deliver(message);
    return true;
  }

  private arrive(message: Message): void {
    if (this.inbox.push(message) <= MAX_WAITING) return;
    this.inbox.shift();
    this.warnOnce(`${MAX_WAITING} messages from the page are unread, so the oldest are being dropped.`);
  }
}

const SEAT = saved.integer(0, PLAYER_COUNT - 1);
const MESSAGE = saved.fields<Message>(
  { name: saved.text, json: saved.text, player: saved.optional(SEAT) },
  { make: () => ({ name: "", json: "", player: undefined }) },
);

export const MAILBOX = saved.fields<Mailbox>({
  inbox: saved.list(MESSAGE),
  seats: saved.map(SEAT, saved.text),
  sent: saved.fields<object>({ second: saved.integer(0), messages: saved.integer(0), bytes: saved.integer(0) }),
  warnOnce: saved.fixed,
  context: saved.fixed,
  deliver: saved.fixed,
});
