// What a room's owner, its guests and the server between them agree on. The owner is a screen that takes phones, or the
// host of a match. It has a link to each guest (see link/link.ts); guests have none to each other.
//
// Everybody dials `ROOMS_PATH` with a `Call` as the query. The server answers `ServerFrame.ready`, or closes the socket
// with `REFUSAL` and an ending as the reason. From then on a guest's messages are its link's frames, and the owner's are
// the same frames in envelopes that name the guest.

/** Raise it with any change to what travels: exported games outlive the server that they were made with. */
export const PROTOCOL = 1;

export const ROOMS_PATH = "rooms";
/** The WebSocket close code whose reason is an `Ending`. A browser cannot read the status of a refused upgrade. */
export const REFUSAL = 4000;

/** A screen's phones, or the screens of a match. Each kind has codes of its own. */
export const ROOM_KINDS = ["pad", "match"] as const;
export type RoomKind = (typeof ROOM_KINDS)[number];

/** "start" is a guest who asks a server that runs the game to open the room. */
export const ROLES = ["own", "join", "start"] as const;
export type Role = (typeof ROLES)[number];

export interface Call {
  protocol: number;
  kind: RoomKind;
  role: Role;
  code: string;
  /** An owner's secret, with which it takes its room back before the server has noticed that its last socket died. */
  key?: string;
}

/** The first byte of each of a link's frames. */
export const Frame = {
  /** May be lost, doubled or overtaken. */
  packet: 0,
  /** A piece of a message, with more to come. */
  part: 1,
  /** A message, or its last piece. */
  message: 2,
  /** A step of WebRTC's negotiation, as JSON. */
  signal: 3,
  /** The link is over; the rest is the ending's name. */
  close: 4,
  /** These two travel on the direct route only, to show that it works both ways. */
  ping: 5,
  pong: 6,
} as const;

/** The first byte of what the server itself says, and of the owner's envelopes. The last three go on with a guest's number. */
export const ServerFrame = { ready: 16, heartbeat: 17, joined: 18, left: 19, carry: 20 } as const;
export const ENVELOPE_BYTES = 3;
export const HEARTBEAT_MILLISECONDS = 5000;
/** Either end gives up a socket that has been silent for three heartbeats. */
export const SOCKET_SILENCE_MILLISECONDS = 3 * HEARTBEAT_MILLISECONDS;

/** With WebRTC's headers, this fits one datagram on any path. */
export const MAX_PACKET_BYTES = 1100;
/** Every browser's data channel takes a frame of this size. */
export const MAX_FRAME_BYTES = 16 * 1024;
/** The largest is a game's whole state. */
export const MAX_OWNER_MESSAGE_BYTES = 4 * 1024 * 1024;
/** The largest is a greeting with a player's remapped keys. */
export const MAX_GUEST_MESSAGE_BYTES = 64 * 1024;
/** A packet is dropped rather than queued behind this much, since a newer one follows it within a few ticks. */
export const CONGESTED_BYTES = 4096;

export function frameOf(type: number, body: ArrayLike<number> = []): Uint8Array {
  const frame = new Uint8Array(1 + body.length);
  frame[0] = type;
  frame.set(body, 1);
  return frame;
}

export function envelope(type: number, guest: number, frame: ArrayLike<number> = []): Uint8Array {
  const bytes = new Uint8Array(ENVELOPE_BYTES + frame.length);
  bytes.set([type, guest >> 8, guest & 0xff]);
  bytes.set(frame, ENVELOPE_BYTES);
  return bytes;
}

export function openEnvelope(bytes: Uint8Array): { type: number; guest: number; frame: Uint8Array } {
  return { type: bytes[0], guest: (bytes[1] << 8) | bytes[2], frame: bytes.subarray(ENVELOPE_BYTES) };
}

/** Whether a frame is one that may pass through a relay. */
export function isRelayable(frame: Uint8Array): boolean {
  const limit = frame[0] === Frame.packet ? 1 + MAX_PACKET_BYTES : MAX_FRAME_BYTES;
  return frame.length > 0 && frame[0] <= Frame.close && frame.length <= limit;
}
