// A link with two routes. It starts on a relay, which is any reliable pipe, and tries for a direct route beside it.
//
// A dead Wi-Fi path closes nothing: WebRTC takes five seconds or more to notice. So each side pings along the direct
// route as it posts, and sends packets that way only while pongs keep coming. This needs no timer, which matters in a
// hidden tab.
import { strFromU8, strToU8 } from "fflate/browser";
import { type Ending, endingNamed } from "../endings.ts";
import {
  CONGESTED_BYTES,
  Frame,
  frameOf,
  MAX_FRAME_BYTES,
  MAX_GUEST_MESSAGE_BYTES,
  MAX_OWNER_MESSAGE_BYTES,
  MAX_PACKET_BYTES,
} from "../protocol.ts";
import { DirectRoute } from "./direct.ts";
import type { Link, Transport } from "./link.ts";
import type { DataChannel, Platform } from "./platform.ts";

const PING_MILLISECONDS = 45;
/** Short enough that the relay has taken over before a phone's buttons are released for its silence. */
const TRUST_MILLISECONDS = 220;
const PART_BYTES = MAX_FRAME_BYTES - 1;

/** A reliable, ordered way to the other side. */
export interface Pipe {
  /** Bytes that have yet to leave. */
  readonly backlog: number;
  send(frame: Uint8Array): void;
  close(): void;
}

export class RoutedLink implements Link {
  onMessage?: Link["onMessage"];
  onPacket?: Link["onPacket"];
  onRelayLost?: Link["onRelayLost"];
  onClose?: Link["onClose"];
  private relay?: Pipe;
  private direct?: DirectRoute;
  /** Frames that wait for `attach`. */
  private early?: Uint8Array[] = [];
  /** The pieces of a message so far, on each route. */
  private readonly parts: Record<Transport, Uint8Array[]> = { direct: [], relay: [] };
  private triedDirect = false;
  private lastPing = Number.NEGATIVE_INFINITY;
  private lastPong = Number.NEGATIVE_INFINITY;
  private closed = false;

  constructor(
    private readonly side: "owner" | "guest",
    private readonly platform: Platform,
  ) {}

  get transport(): Transport {
    const trusted = !this.relay || this.platform.clock.now() - this.lastPong < TRUST_MILLISECONDS;
    return trusted && this.direct?.open ? "direct" : "relay";
  }

  /** The relay is up. */
  attach(relay: Pipe): void {
    if (this.closed) {
      relay.close();
      return;
    }
    this.relay = relay;
    for (const frame of this.early ?? []) relay.send(frame);
    this.early = undefined;
    if (this.side === "guest") this.startDirect()?.offer();
  }

  /** The relay could not be had, or has gone. */
  detach(ending: Ending): void {
    if (this.closed) return;
    this.relay = undefined;
    if (this.direct?.open) this.onRelayLost?.();
    else this.end(ending);
  }

  send(message: Uint8Array): void {
    let at = 0;
    for (; message.length - at > PART_BYTES; at += PART_BYTES) {
      this.sendReliably(frameOf(Frame.part, message.subarray(at, at + PART_BYTES)));
    }
    this.sendReliably(frameOf(Frame.message, message.subarray(at)));
  }

  post(packet: Uint8Array): void {
    if (packet.length > MAX_PACKET_BYTES) throw new RangeError(`A packet holds ${MAX_PACKET_BYTES} bytes at most.`);
    const now = this.platform.clock.now();
    if (now - this.lastPing >= PING_MILLISECONDS) {
      this.lastPing = now;
      this.postDirectly(frameOf(Frame.ping));
    }
    const frame = frameOf(Frame.packet, packet);
    if (this.transport === "direct") this.postDirectly(frame);
    else if (this.relay && this.relay.backlog < CONGESTED_BYTES) this.relay.send(frame);
  }

  close(ending: Ending): void {
    if (this.closed) return;
    this.sendReliably(frameOf(Frame.close, strToU8(ending)));
    this.release();
  }

  receive(frame: Uint8Array, route: Transport = "relay"): void {
    if (this.closed) return;
    const body = frame.subarray(1);
    switch (frame[0]) {
      case Frame.packet:
        if (body.length <= MAX_PACKET_BYTES) this.onPacket?.(body);
        break;
      case Frame.part:
      case Frame.message:
        this.assemble(frame, this.parts[route]);
        break;
      case Frame.signal:
        (this.direct ?? this.startDirect())?.hear(body);
        break;
      case Frame.close:
        this.end(endingNamed(strFromU8(body), "left"));
        break;
      case Frame.ping:
        this.postDirectly(frameOf(Frame.pong));
        break;
      case Frame.pong:
        this.lastPong = this.platform.clock.now();
        break;
      default:
        this.refuse();
    }
  }

  private assemble(frame: Uint8Array, parts: Uint8Array[]): void {
    const body = frame.subarray(1);
    const length = parts.length * PART_BYTES + body.length;
    const limit = this.side === "owner" ? MAX_GUEST_MESSAGE_BYTES : MAX_OWNER_MESSAGE_BYTES;
    if (length > limit || (frame[0] === Frame.part && body.length !== PART_BYTES)) {
      this.refuse();
      return;
    }
    parts.push(body);
    if (frame[0] === Frame.part) return;
    const message = new Uint8Array(length);
    for (const [index, part] of parts.splice(0).entries()) message.set(part, index * PART_BYTES);
    this.onMessage?.(message);
  }

  private startDirect(): DirectRoute | undefined {
    if (this.triedDirect) return undefined;
    this.triedDirect = true;
    try {
      const peer = this.platform.createPeer?.();
      this.direct =
        peer &&
        new DirectRoute(peer, {
          signal: (bytes) => this.relay?.send(frameOf(Frame.signal, bytes)),
          frame: (frame) => this.receive(frame, "direct"),
          closed: () => this.directClosed(),
        });
    } catch {
      // A browser's policy or an extension can forbid WebRTC.
    }
    return this.direct;
  }

  private directClosed(): void {
    this.dropDirect();
    if (!this.relay) this.end("silent");
  }

  private dropDirect(): void {
    const { direct } = this;
    this.direct = undefined;
    direct?.close();
  }

  private sendReliably(frame: Uint8Array): void {
    if (this.closed) return;
    if (this.early) this.early.push(frame);
    else if (this.relay) this.relay.send(frame);
    else if (this.direct) this.sendOn(this.direct.messages, frame);
  }

  private postDirectly(frame: Uint8Array): void {
    if (this.direct && this.direct.packets.bufferedAmount < CONGESTED_BYTES) this.sendOn(this.direct.packets, frame);
  }

  private sendOn(channel: DataChannel, frame: Uint8Array): void {
    try {
      if (channel.readyState === "open") channel.send(frame as Uint8Array<ArrayBuffer>);
    } catch {
      // It closed on another thread since its state was last told to this one. Its close event follows.
    }
  }

  private refuse(): void {
    this.close("invalid");
    this.onClose?.("invalid");
  }

  private end(ending: Ending): void {
    if (this.closed) return;
    this.release();
    this.onClose?.(ending);
  }

  private release(): void {
    const { relay } = this;
    this.closed = true;
    this.relay = this.early = undefined;
    relay?.close();
    this.dropDirect();
  }
}
