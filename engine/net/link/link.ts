// A link joins a room's owner to one guest. It carries messages, which arrive once and in order, and packets, which may
// be lost, doubled or overtaken but never wait for each other. Whatever is built on packets must repeat itself until it
// is heard, and so does not care which route each one took.
import type { Ending } from "../endings.ts";
import type { RoomKind } from "../protocol.ts";

export type Transport = "direct" | "relay";

export interface Link {
  /** The route that a packet would take now. */
  readonly transport: Transport;
  /** At most `MAX_OWNER_MESSAGE_BYTES` or `MAX_GUEST_MESSAGE_BYTES`. It may be called before the link is up. */
  send(message: Uint8Array): void;
  /** At most `MAX_PACKET_BYTES`. Post at least every 100 ms: that is also what keeps the direct route checked. */
  post(packet: Uint8Array): void;
  /** Tells the other side why. This side's `onClose` is not called. */
  close(ending: Ending): void;
  onMessage?(message: Uint8Array): void;
  onPacket?(packet: Uint8Array): void;
  /** The relay has gone, with any message that was in it, and the link goes on by the direct route alone. */
  onRelayLost?(): void;
  /** A peer can vanish without this for many seconds, so watch for silence too. */
  onClose?(ending: Ending): void;
}

export interface OwnedRoom {
  onOpen?(): void;
  /** The guest speaks first. */
  onGuest?(link: Link): void;
  /** Nobody else can join. Links that have a direct route go on. */
  onClose?(ending: Ending): void;
  /** Close its links first, if they are to end too. */
  close(): void;
}

/** A way for owners and guests to find each other: a `mote rooms` server, or public relays. No call answers at once. */
export interface Pairing {
  /** How long a new code must be. */
  readonly codeLength: number;
  own(kind: RoomKind, code: string, key: string): OwnedRoom;
  /** With `start`, a server that runs the game opens the room. */
  join(kind: RoomKind, code: string, options?: { start?: boolean }): Link;
}
