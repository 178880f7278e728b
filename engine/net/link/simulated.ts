// Links that need no network, and a bad network to put around any link. With a virtual clock and a seeded `random`,
// a fault repeats exactly.
import type { Ending } from "../endings.ts";
import type { Link, Transport } from "./link.ts";
import type { Clock } from "./platform.ts";
import { RoutedLink } from "./routed.ts";

/** They are read at each use, so a slider or a test may change them. */
export interface Conditions {
  /** The round trip, in milliseconds. */
  lag?: number;
  /** Each packet is early or late by up to this many milliseconds, so packets overtake each other. */
  jitter?: number;
  /** The share of packets that is lost each way, from 0 to 1. */
  loss?: number;
  /** The share that arrives twice. */
  duplicates?: number;
  /** Until this time on the clock, packets are lost and messages wait. */
  stalledUntil?: number;
}

/** The two ends of a link inside one program. What is sent arrives through the clock, never inside the call. */
export function linkPair(clock: Clock): { owner: Link; guest: Link } {
  const owner = new RoutedLink("owner", { clock });
  const guest = new RoutedLink("guest", { clock });
  for (const [from, to] of [
    [owner, guest],
    [guest, owner],
  ]) {
    from.attach({
      backlog: 0,
      send: (frame) => clock.after(0, () => to.receive(frame)),
      close: () => clock.after(0, () => to.detach("left")),
    });
  }
  return { owner, guest };
}

/** Wraps one end of a link, and delays and loses what passes in both directions. */
export class ImpairedLink implements Link {
  onMessage?: Link["onMessage"];
  onPacket?: Link["onPacket"];
  onRelayLost?: Link["onRelayLost"];
  onClose?: Link["onClose"];
  private readonly queues = { out: [] as (() => void)[], in: [] as (() => void)[] };
  private closed = false;

  constructor(
    private readonly inner: Link,
    private readonly conditions: Conditions,
    private readonly clock: Clock,
    private readonly random: () => number,
  ) {
    const whileOpen = (deliver: () => void) => (): void => {
      if (!this.closed) deliver();
    };
    inner.onPacket = (packet) => this.unreliably(whileOpen(() => this.onPacket?.(packet)));
    inner.onMessage = (message) =>
      this.reliably(
        "in",
        whileOpen(() => this.onMessage?.(message)),
      );
    inner.onRelayLost = () =>
      this.reliably(
        "in",
        whileOpen(() => this.onRelayLost?.()),
      );
    inner.onClose = (ending) =>
      this.reliably(
        "in",
        whileOpen(() => this.onClose?.(ending)),
      );
  }

  get transport(): Transport {
    return this.inner.transport;
  }

  send(message: Uint8Array): void {
    const copy = message.slice();
    this.reliably("out", () => this.inner.send(copy));
  }

  post(packet: Uint8Array): void {
    const copy = packet.slice();
    this.unreliably(() => this.inner.post(copy));
  }

  close(ending: Ending): void {
    this.closed = true;
    this.reliably("out", () => this.inner.close(ending));
  }

  private get stall(): number {
    return Math.max(0, (this.conditions.stalledUntil ?? 0) - this.clock.now());
  }

  private delay(): number {
    const { lag = 0, jitter = 0 } = this.conditions;
    return Math.max(0, lag / 2 + (this.random() * 2 - 1) * jitter);
  }

  private unreliably(deliver: () => void): void {
    const { loss = 0, duplicates = 0 } = this.conditions;
    if (this.stall > 0 || this.random() < loss) return;
    this.clock.after(this.delay(), deliver);
    if (this.random() < duplicates) this.clock.after(this.delay(), deliver);
  }

  /** Each timer delivers the oldest in the queue, whichever timer it is, so the order holds. */
  private reliably(direction: "in" | "out", deliver: () => void): void {
    const queue = this.queues[direction];
    const { lag = 0, loss = 0 } = this.conditions;
    const resending = this.random() < loss ? lag : 0;
    queue.push(deliver);
    this.clock.after(this.stall + this.delay() + resending, () => queue.shift()?.());
  }
}
