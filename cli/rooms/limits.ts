// What one room server allows. docs/hosting.md lists these for authors.
import { MAX_OWNER_MESSAGE_BYTES } from "../../engine/net/protocol.ts";

export interface Rate {
  perSecond: number;
  /** A stalled connection delivers several seconds' worth at once. */
  burst: number;
}

export const LIMITS = {
  rooms: 2000,
  connections: 8000,
  /** A class or a jam site shares one address. The server's own machine is exempt from these two. */
  roomsPerAddress: 64,
  connectionsPerAddress: 256,
  /** Eight seats, and spectators. */
  guestsPerRoom: 32,
  /** Different wrong codes from one address. At this rate, one of 2,000 rooms turns up once in a century. */
  wrongCodesPerMinute: 10,
  /** Asking to own a code also shows whether it is in use. */
  newRoomsPerMinute: 60,
  emptyRoomSeconds: 15 * 60,
  /** A pad sends 125 packets a second while its stick moves, and a player 60. */
  guestFrames: { perSecond: 300, burst: 1500 } satisfies Rate,
  guestBytes: { perSecond: 64 * 1024, burst: 512 * 1024 } satisfies Rate,
  ownerFrames: { perSecond: 5000, burst: 25_000 } satisfies Rate,
  ownerBytes: { perSecond: 2 * 1024 * 1024, burst: 4 * MAX_OWNER_MESSAGE_BYTES } satisfies Rate,
  /** Bytes held for a room's slow readers. Past it, the slowest is dropped. */
  backlogPerRoom: 2 * MAX_OWNER_MESSAGE_BYTES,
};

export type Limits = typeof LIMITS;
