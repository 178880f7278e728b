// Pairing through a `mote rooms` server, or the one inside `mote run`, which is also every link's relay.
import { CODE_LENGTH } from "../codes.ts";
import { type Ending, endingNamed } from "../endings.ts";
import {
  type Call,
  envelope,
  openEnvelope,
  PROTOCOL,
  REFUSAL,
  ROOMS_PATH,
  type RoomKind,
  ServerFrame,
  SOCKET_SILENCE_MILLISECONDS,
} from "../protocol.ts";
import type { Link, OwnedRoom, Pairing } from "./link.ts";
import type { Platform, Socket } from "./platform.ts";
import { type Pipe, RoutedLink } from "./routed.ts";

interface LineListener {
  ready(): void;
  frame(bytes: Uint8Array): void;
  /** Not after the line's own `close`. */
  closed(ending: Ending): void;
}

export class ServerPairing implements Pairing {
  readonly codeLength = CODE_LENGTH;

  /** `address` is the server's, with http or https and ending in a slash. */
  constructor(
    private readonly address: string,
    private readonly platform: Platform,
    private readonly createSocket: (url: string) => Socket,
  ) {}

  join(kind: RoomKind, code: string, { start = false } = {}): Link {
    const link = new RoutedLink("guest", this.platform);
    const line = this.dial(
      { protocol: PROTOCOL, kind, role: start ? "start" : "join", code },
      {
        ready: () => link.attach(line),
        frame: (frame) => link.receive(frame),
        closed: (ending) => link.detach(ending),
      },
    );
    return link;
  }

  own(kind: RoomKind, code: string, key: string): OwnedRoom {
    const links = new Map<number, RoutedLink>();
    const part = (guest: number, ending: Ending): void => {
      const link = links.get(guest);
      links.delete(guest);
      link?.detach(ending);
    };
    const partAll = (ending: Ending): void => {
      for (const guest of links.keys()) part(guest, ending);
    };
    const admit = (guest: number): void => {
      const link = new RoutedLink("owner", this.platform);
      links.set(guest, link);
      link.attach({
        get backlog(): number {
          return line.backlog;
        },
        send: (frame) => line.send(envelope(ServerFrame.carry, guest, frame)),
        close(): void {
          links.delete(guest);
          line.send(envelope(ServerFrame.left, guest));
        },
      });
      room.onGuest?.(link);
    };
    const line = this.dial(
      { protocol: PROTOCOL, kind, role: "own", code, key },
      {
        ready: () => room.onOpen?.(),
        frame(bytes): void {
          const { type, guest, frame } = openEnvelope(bytes);
          if (type === ServerFrame.carry) links.get(guest)?.receive(frame);
          else if (type === ServerFrame.joined) admit(guest);
          else if (type === ServerFrame.left) part(guest, "left");
        },
        closed(ending): void {
          room.onClose?.(ending);
          partAll(ending);
        },
      },
    );
    const room: OwnedRoom = {
      close(): void {
        line.close();
        partAll("left");
      },
    };
    return room;
  }

  private dial(call: Call, listener: LineListener): Pipe {
    const { clock } = this.platform;
    const query = Object.entries(call).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    const socket = this.createSocket(`${this.address.replace(/^http/, "ws")}${ROOMS_PATH}?${query.join("&")}`);
    let over = false;
    let heard = false;
    const close = (): void => {
      over = true;
      stopWatching();
      socket.close();
    };
    const fail = (ending: Ending): void => {
      if (over) return;
      close();
      listener.closed(ending);
    };
    // A server whose machine has vanished closes nothing.
    const watch = (): void => {
      if (heard) stopWatching = clock.after(SOCKET_SILENCE_MILLISECONDS, watch);
      else fail("unreachable");
      heard = false;
    };
    let stopWatching = clock.after(SOCKET_SILENCE_MILLISECONDS, watch);

    socket.binaryType = "arraybuffer";
    socket.addEventListener("message", ({ data }) => {
      if (over || !(data instanceof ArrayBuffer)) return;
      heard = true;
      const bytes = new Uint8Array(data);
      if (bytes[0] === ServerFrame.ready) listener.ready();
      else if (bytes[0] !== ServerFrame.heartbeat) listener.frame(bytes);
    });
    socket.addEventListener("error", () => fail("unreachable"));
    socket.addEventListener("close", ({ code, reason }) => {
      fail(code === REFUSAL ? endingNamed(reason, "version") : "unreachable");
    });
    return {
      get backlog(): number {
        return socket.bufferedAmount;
      },
      send(frame): void {
        if (!over) socket.send(frame as Uint8Array<ArrayBuffer>);
      },
      close,
    };
  }
}
