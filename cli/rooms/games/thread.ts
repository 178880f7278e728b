// The entry of the thread on which `mote rooms DIR` runs every match. Sockets stay on the main thread, which therefore
// goes on reading them, and relaying for other games, whatever a game does here.
import { type MessagePort, workerData } from "node:worker_threads";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { TICK_MILLISECONDS } from "../../../engine/cartridge/tick-rate.ts";
import type { Ending } from "../../../engine/net/endings.ts";
import type { Link } from "../../../engine/net/link/link.ts";
import { Channel, Count, Note, textOf } from "./channel.ts";
import { type MatchContext, RunningMatch } from "./running-match.ts";
import { Scheduler } from "./scheduler.ts";

/** Of the whole thread's time. Up to some dozens of rooms, that is enough to hash three times a second. */
const HASH_SHARE = 0.05;

export interface ThreadData {
  cartridge: Cartridge;
  records: boolean;
  port: MessagePort;
  /** In shared memory: see `Count`. */
  counts: Float64Array;
}

/** The authority's end of a link that the main thread holds. */
class Guest implements Link {
  /** The authority never asks. */
  readonly transport = "relay";
  onMessage?: Link["onMessage"];
  onPacket?: Link["onPacket"];
  onClose?: Link["onClose"];

  constructor(
    private readonly number: number,
    readonly match: RunningMatch,
  ) {}

  send(message: Uint8Array): void {
    channel.send(Note.message, this.number, message);
  }

  post(packet: Uint8Array): void {
    channel.send(Note.packet, this.number, packet);
  }

  close(ending: Ending): void {
    if (guests.delete(this.number)) channel.send(Note.part, this.number, ending);
  }

  hear(note: Note, body: Uint8Array): void {
    // It may have been closed while this waited for its room.
    if (!guests.has(this.number)) return;
    if (note === Note.packet) this.onPacket?.(body);
    else if (note === Note.message) this.onMessage?.(body);
    else {
      guests.delete(this.number);
      this.onClose?.(textOf(body) as Ending);
    }
  }
}

const { cartridge, records, port, counts } = workerData as ThreadData;
const matches = new Map<number, RunningMatch>();
const guests = new Map<number, Guest>();
const channel = new Channel(port, hear);
let alarm: NodeJS.Timeout | undefined;

const scheduler: Scheduler = new Scheduler({
  now: () => performance.now(),
  poll(): void {
    channel.flush();
    channel.poll();
  },
  wakeAt(time): void {
    clearTimeout(alarm);
    alarm = setTimeout(() => scheduler.runDue(), Math.ceil(time - performance.now()));
  },
});

const context: MatchContext = {
  cartridge,
  records,
  scheduler,
  hashShare: () => HASH_SHARE / matches.size,
  timed(late): void {
    counts[Count.ticks]++;
    if (late > TICK_MILLISECONDS) counts[Count.lateTicks]++;
  },
  repairing: () => counts[Count.repairs]++,
};

function hear(note: Note, subject: number, body: Uint8Array): void {
  if (note === Note.open) {
    const match = new RunningMatch(context, (reply, text) => channel.send(reply, subject, text));
    matches.set(subject, match);
    match.lane.run(() => match.start(textOf(body)));
  } else if (note === Note.close) {
    const match = matches.get(subject);
    matches.delete(subject);
    match?.lane.run(() => {
      match.stop();
      channel.send(Note.stopped, subject);
    });
  } else if (note === Note.join) {
    const match = matches.get(Number(textOf(body))) as RunningMatch;
    const guest = new Guest(subject, match);
    guests.set(subject, guest);
    match.lane.run(() => match.accept(guest));
  } else {
    const guest = guests.get(subject);
    guest?.match.lane.run(() => guest.hear(note, body));
  }
}
