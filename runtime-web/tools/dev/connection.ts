// The page's line to `mote run` (see engine/net/dev-protocol.ts).
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { decodeCartridge } from "../../../engine/cartridge/decode.ts";
import {
  type FileKind,
  INPUT_PATH,
  type PageMessage,
  SOCKET_PATH,
  type Status,
} from "../../../engine/net/dev-protocol.ts";
import type { Recording } from "../../../engine/timeline/recording.ts";

const RECONNECT_MS = 400;
/** Lines that a game logs faster than the terminal takes them are dropped, beyond this backlog. */
const MAX_BACKLOG_BYTES = 4 * 1024 * 1024;

export interface ConnectionListener {
  /** `cartridge` is the newest that could be packed. Fields that have not changed are the same objects as before. */
  update(status: Status, cartridge: Cartridge | undefined): void;
  connected(isConnected: boolean): void;
}

export class Connection {
  private socket: WebSocket;
  private cartridge?: Cartridge;

  constructor(private readonly listener: ConnectionListener) {
    this.socket = this.open();
  }

  send(message: PageMessage): void {
    const { socket } = this;
    if (socket.readyState !== WebSocket.OPEN) return;
    if (message.kind !== "log" || socket.bufferedAmount < MAX_BACKLOG_BYTES) socket.send(JSON.stringify(message));
  }

  /** Writes a file into the game's folder, and gives its name. */
  async save(kind: FileKind, content: Uint8Array | string): Promise<string> {
    const response = await fetch(`/files/${kind}`, { method: "POST", body: content as BodyInit }).catch(() => {
      throw new Error('Nothing was saved: "mote run" has stopped.');
    });
    if (!response.ok) throw new Error(await response.text());
    return response.text();
  }

  async input(): Promise<Recording> {
    return (await fetch(INPUT_PATH)).json();
  }

  private open(): WebSocket {
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + SOCKET_PATH);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.listener.connected(true);
    socket.onmessage = ({ data }) => {
      if (typeof data === "string") this.listener.update(JSON.parse(data), this.cartridge);
      else this.cartridge = { ...this.cartridge, ...decodeCartridge(new Uint8Array(data)) };
    };
    socket.onclose = () => {
      this.listener.connected(false);
      this.reconnect();
    };
    return socket;
  }

  /** Asks over HTTP first, since browsers wait longer and longer before a socket that has failed may try again. */
  private reconnect(): void {
    const reopen = (): void => {
      this.socket = this.open();
    };
    setTimeout(() => fetch("/", { method: "HEAD" }).then(reopen, () => this.reconnect()), RECONNECT_MS);
  }
}
