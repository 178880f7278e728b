// The room server: it pairs owners with guests by code, for any game. All that it knows is in memory, and rooms share
// nothing. `mote rooms` and `mote run` each put one behind their HTTP server.
import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import * as z from "zod/mini";
import { LONG_CODE_LENGTH, readCode } from "../../engine/net/codes.ts";
import type { Ending } from "../../engine/net/endings.ts";
import {
  type Call,
  ENVELOPE_BYTES,
  HEARTBEAT_MILLISECONDS,
  MAX_FRAME_BYTES,
  PROTOCOL,
  ROLES,
  ROOM_KINDS,
  ROOMS_PATH,
  type RoomKind,
} from "../../engine/net/protocol.ts";
import { addressOf, THIS_MACHINE } from "./address.ts";
import { Connection, refuse } from "./connection.ts";
import { LIMITS, type Limits } from "./limits.ts";
import { RelayRoom } from "./relay-room.ts";
import type { Room } from "./room.ts";
import { CodeThrottle } from "./throttle.ts";

const callSchema = z.object({
  protocol: z.coerce.number(),
  kind: z.enum(ROOM_KINDS),
  role: z.enum(ROLES),
  code: z.string(),
  key: z.optional(z.string().check(z.regex(new RegExp(`^\\w{${LONG_CODE_LENGTH}}$`)))),
});

export interface RoomServerOptions {
  /** Opens a match that the server runs itself. Without it, only pages own rooms. */
  runMatch?(code: string, kept: boolean, closed: () => void): Room;
  /** Lets no page own a match. Its guests would go unchecked, and would hand it the tokens that they bring. */
  runsEveryMatch?: boolean;
  /** The addresses of proxies on other machines. */
  proxies?: readonly string[];
  limits?: Partial<Limits>;
  /** Milliseconds. */
  now?(): number;
}

interface Entry {
  room: Room;
  /** Who opened it. A room that is kept open has nobody. */
  address?: string;
  key?: string;
  occupiedAt: number;
}

function nameOf(kind: RoomKind, code: string): string {
  return `${kind} ${code}`;
}

function isSameKey(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && b !== undefined && timingSafeEqual(Buffer.from(a), Buffer.from(b));
}

export function isRoomCall({ url = "" }: IncomingMessage): boolean {
  return url.startsWith(`/${ROOMS_PATH}?`);
}

export class RoomServer {
  private readonly sockets = new WebSocketServer({ noServer: true, maxPayload: ENVELOPE_BYTES + MAX_FRAME_BYTES });
  private readonly rooms = new Map<string, Entry>();
  private readonly connections = new Set<Connection>();
  private readonly socketsByAddress = new Map<string, number>();
  private readonly limits: Limits;
  private readonly now: () => number;
  private readonly wrongCodes: CodeThrottle;
  private readonly newRooms: CodeThrottle;
  private readonly timer = setInterval(() => this.sweep(), HEARTBEAT_MILLISECONDS).unref();
  /** Set while draining, and called when the last room has closed. */
  private drained?: () => void;

  constructor(private readonly options: RoomServerOptions = {}) {
    this.limits = { ...LIMITS, ...options.limits };
    this.now = options.now ?? (() => performance.now());
    this.wrongCodes = new CodeThrottle(this.limits.wrongCodesPerMinute);
    this.newRooms = new CodeThrottle(this.limits.newRoomsPerMinute);
  }

  get status(): { draining: boolean; rooms: number; connections: number } {
    return { draining: this.drained !== undefined, rooms: this.rooms.size, connections: this.connections.size };
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    const address = addressOf(request, this.options.proxies);
    this.sockets.handleUpgrade(request, stream, head, (socket) => {
      // `ws` closes the socket itself after an error, such as a message that is too large.
      socket.on("error", () => {});
      socket.on("close", () => this.countSocket(address, -1));
      const held = this.countSocket(address, 1);
      const crowded = address !== THIS_MACHINE && held > this.limits.connectionsPerAddress;
      const busy = crowded || this.sockets.clients.size > this.limits.connections;
      const refusal = busy ? "busy" : this.answer(socket, request.url ?? "", address);
      if (refusal) refuse(socket, refusal);
    });
  }

  /** Keeps a match of that code open, with or without players, and opens it again if its game fails. */
  keepOpen(code: string): void {
    const { runMatch } = this.options;
    const name = nameOf("match", code);
    if (!runMatch || this.drained) return;
    // Somebody may have taken the code while the room was closed.
    this.rooms.get(name)?.room.close("taken");
    const room = runMatch(code, true, () => {
      this.forget(name);
      setTimeout(() => this.keepOpen(code), HEARTBEAT_MILLISECONDS).unref();
    });
    this.rooms.set(name, { room, occupiedAt: this.now() });
  }

  /** Opens no more rooms, and resolves once those with guests in them have emptied. */
  drain(): Promise<void> {
    return new Promise((resolve) => {
      this.drained = resolve;
      this.closeEmptyRooms();
      if (this.rooms.size === 0) resolve();
    });
  }

  close(): void {
    clearInterval(this.timer);
    this.drained ??= () => {};
    for (const { room } of this.rooms.values()) room.close("restarting");
  }

  /** Pings, and lets go of what is dead or has expired. It runs by itself every few seconds. */
  sweep(): void {
    for (const connection of this.connections) connection.heartbeat();
    this.wrongCodes.sweep(this.now());
    this.newRooms.sweep(this.now());
    this.closeEmptyRooms();
  }

  private closeEmptyRooms(): void {
    for (const entry of this.rooms.values()) {
      const idleSeconds = (this.now() - entry.occupiedAt) / 1000;
      if (entry.room.guestCount > 0) entry.occupiedAt = this.now();
      else if (this.drained) entry.room.close("restarting");
      else if (entry.address && idleSeconds >= this.limits.emptyRoomSeconds) entry.room.close("expired");
    }
  }

  /** Gives why not, if the caller is refused. */
  private answer(socket: WebSocket, url: string, address: string): Ending | undefined {
    const query = Object.fromEntries(new URLSearchParams(url.slice(url.indexOf("?"))));
    if (Number(query.protocol) !== PROTOCOL) return "version";
    const call: Call | undefined = callSchema.safeParse(query).data;
    if (!call) return "invalid";
    if (call.kind === "match" && call.role === "own" && this.options.runsEveryMatch) return "refused";
    // A right code is refused too, or the answer would still tell right from wrong.
    if (!this.wrongCodes.allows(address)) return "throttled";
    // A proxy picks the machine by the code as it is written, so each room has one spelling.
    if (readCode(call.code) !== call.code) return "unknown";

    const name = nameOf(call.kind, call.code);
    const entry = this.rooms.get(name);
    const wrong = (ending: Ending): Ending => {
      this.wrongCodes.note(address, name, this.now());
      return ending;
    };
    if (call.role === "join" || (call.role === "start" && entry)) {
      return entry ? this.admit(socket, entry) : wrong("unknown");
    }
    if (entry && !isSameKey(entry.key, call.key)) return wrong("taken");
    entry?.room.close("left");
    // A code in use would have had another answer, so this too is a guess.
    const refusal = this.refusalOfNewRoom(address, name);
    return refusal ? wrong(refusal) : this.open(socket, call, address);
  }

  private refusalOfNewRoom(address: string, name: string): Ending | undefined {
    if (this.drained) return "restarting";
    if (this.rooms.size >= this.limits.rooms) return "busy";
    if (address === THIS_MACHINE) return undefined;
    if (!this.newRooms.allows(address)) return "throttled";
    this.newRooms.note(address, name, this.now());
    const opened = [...this.rooms.values()].filter((entry) => entry.address === address);
    return opened.length >= this.limits.roomsPerAddress ? "busy" : undefined;
  }

  private open(socket: WebSocket, { kind, role, code, key }: Call, address: string): Ending | undefined {
    const { ownerFrames: frames, ownerBytes: bytes, backlogPerRoom } = this.limits;
    const name = nameOf(kind, code);
    const closed = (): void => this.forget(name);
    if (role === "own") {
      const room = new RelayRoom(this.connect(socket, { frames, bytes }), backlogPerRoom, closed);
      this.rooms.set(name, { room, address, key, occupiedAt: this.now() });
      return undefined;
    }
    const room = kind === "match" && this.options.runMatch?.(code, false, closed);
    if (!room) return "unknown";
    const entry = { room, address, occupiedAt: this.now() };
    this.rooms.set(name, entry);
    return this.admit(socket, entry);
  }

  private admit(socket: WebSocket, entry: Entry): Ending | undefined {
    const { guestFrames: frames, guestBytes: bytes, guestsPerRoom } = this.limits;
    if (entry.room.guestCount >= guestsPerRoom) return "full";
    entry.occupiedAt = this.now();
    entry.room.admit(this.connect(socket, { frames, bytes }));
    return undefined;
  }

  private connect(socket: WebSocket, rates: ConstructorParameters<typeof Connection>[1]): Connection {
    const connection = new Connection(socket, rates, this.now);
    this.connections.add(connection);
    socket.on("close", () => {
      this.connections.delete(connection);
      if (this.drained) this.closeEmptyRooms();
    });
    return connection;
  }

  private forget(name: string): void {
    this.rooms.delete(name);
    if (this.rooms.size === 0) this.drained?.();
  }

  private countSocket(address: string, change: number): number {
    const count = (this.socketsByAddress.get(address) ?? 0) + change;
    if (count > 0) this.socketsByAddress.set(address, count);
    else this.socketsByAddress.delete(address);
    return count;
  }
}
