// The main thread's handle on the games' thread (thread.ts). If that thread dies, its matches end, and the next room
// starts another.
import { setFlagsFromString } from "node:v8";
import { MessageChannel, Worker } from "node:worker_threads";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import type { Ending } from "../../../engine/net/endings.ts";
import type { Link } from "../../../engine/net/link/link.ts";
import { cartridgeName } from "../../../engine/net/match/match-console.ts";
import { installedPath } from "../../installation.ts";
import { Channel, Count, Note, textOf } from "./channel.ts";
import { STACK_MEGABYTES } from "./scheduler.ts";
import type { ThreadData } from "./thread.ts";

const COLLECTOR_FLAGS = [
  // A full collection makes a busy core's ticks late for about a second. So it waits until the heap has grown fourfold,
  // and does not also come every 100 seconds.
  "--heap-growing-percent=300",
  "--no-memory-reducer",
  // Its four helper threads would take most of a small machine from the games while they work.
  "--concurrent-marking-max-worker-num=1",
  "--no-parallel-scavenge",
];

export interface MatchListener {
  /** Nobody is in it, or expected back. */
  idle(): void;
  report(text: string): void;
  /** The game cannot go on. Close the match. */
  failed(): void;
}

export interface MatchHandle {
  accept(link: Link): void;
  /** Its links are left for the caller to close. */
  close(): void;
}

export class Games {
  readonly cartridgeName: string;
  private readonly counts = new Float64Array(
    new SharedArrayBuffer(Object.keys(Count).length * Float64Array.BYTES_PER_ELEMENT),
  );
  private readonly matches = new Map<number, MatchListener>();
  private readonly links = new Map<number, Link>();
  private channel?: Channel;
  private lastNumber = 0;
  private allStopped?: () => void;

  /** `keep` is given each match's recording, as JSON. Without it, none is made. */
  constructor(
    private readonly cartridge: Cartridge,
    private readonly keep?: (recording: string) => void,
  ) {
    for (const flag of COLLECTOR_FLAGS) setFlagsFromString(flag);
    this.channel = this.start();
    this.cartridgeName = cartridgeName(cartridge);
  }

  get figures(): Record<string, number> {
    const counts = Object.entries(Count).map(([name, at]) => [name, this.counts[at]]);
    return { matches: this.matches.size, ...Object.fromEntries(counts) };
  }

  open(code: string, listener: MatchListener): MatchHandle {
    this.channel ??= this.start();
    const { channel } = this;
    const room = ++this.lastNumber;
    const guests = new Set<number>();
    this.matches.set(room, listener);
    channel.send(Note.open, room, code);
    return {
      accept: (link) => {
        const guest = ++this.lastNumber;
        for (const earlier of guests) if (!this.links.has(earlier)) guests.delete(earlier);
        guests.add(guest);
        this.links.set(guest, link);
        channel.send(Note.join, guest, `${room}`);
        link.onMessage = (message) => channel.send(Note.message, guest, message);
        link.onPacket = (packet) => channel.send(Note.packet, guest, packet);
        link.onClose = (ending) => {
          if (this.links.delete(guest)) channel.send(Note.part, guest, ending);
        };
      },
      close: () => {
        for (const guest of guests) if (this.links.delete(guest)) channel.send(Note.part, guest, "left");
        channel.send(Note.close, room);
      },
    };
  }

  /** Resolves once every match has been closed and has given its recording. */
  stopped(): Promise<void> {
    return new Promise((resolve) => {
      this.allStopped = resolve;
      if (this.matches.size === 0) resolve();
    });
  }

  private start(): Channel {
    const { port1, port2: port } = new MessageChannel();
    const { cartridge, counts } = this;
    const worker = new Worker(installedPath("dist/games-thread.js"), {
      workerData: { cartridge, records: this.keep !== undefined, port, counts } satisfies ThreadData,
      transferList: [port],
      resourceLimits: { stackSizeMb: STACK_MEGABYTES },
    });
    worker.on("error", ({ message }) => {
      this.channel = undefined;
      for (const [room, listener] of this.matches) {
        listener.report(`the thread that runs the games has failed: ${message}`);
        listener.failed();
        this.forget(room);
      }
    });
    const channel = new Channel(port1, (note, subject, body) => this.hear(note, subject, body));
    // It is the HTTP server that keeps the process alive, so a command that cannot listen still exits.
    worker.unref();
    port1.unref();
    return channel;
  }

  private hear(note: Note, subject: number, body: Uint8Array): void {
    const link = this.links.get(subject);
    if (note === Note.packet) link?.post(body);
    else if (note === Note.message) link?.send(body);
    else if (note === Note.part) {
      this.links.delete(subject);
      link?.close(textOf(body) as Ending);
    } else if (note === Note.idle) this.matches.get(subject)?.idle();
    else if (note === Note.report) this.matches.get(subject)?.report(textOf(body));
    else if (note === Note.close) this.matches.get(subject)?.failed();
    else if (note === Note.recording) this.keep?.(textOf(body));
    else this.forget(subject);
  }

  private forget(room: number): void {
    this.matches.delete(room);
    if (this.matches.size === 0) this.allStopped?.();
  }
}
