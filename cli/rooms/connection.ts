// One caller's socket, held to its rates.
import type { WebSocket } from "ws";
import type { Ending } from "../../engine/net/endings.ts";
import { REFUSAL, ServerFrame, SOCKET_SILENCE_MILLISECONDS } from "../../engine/net/protocol.ts";
import type { Rate } from "./limits.ts";
import { TokenBucket } from "./throttle.ts";

const HEARTBEAT = Uint8Array.of(ServerFrame.heartbeat);
const READY = Uint8Array.of(ServerFrame.ready);
/** How long a caller has to read why it is being closed. */
const CLOSING_MILLISECONDS = 2000;

export function refuse(socket: WebSocket, ending: Ending): void {
  socket.close(REFUSAL, ending);
  const timer = setTimeout(() => socket.terminate(), CLOSING_MILLISECONDS).unref();
  socket.once("close", () => clearTimeout(timer));
}

export class Connection {
  onFrame?: (frame: Uint8Array) => void;
  /** Called once, whichever side closed it. */
  onClose?: () => void;
  private heardAt: number;
  private closed = false;

  constructor(
    private readonly socket: WebSocket,
    rates: { frames: Rate; bytes: Rate },
    private readonly now: () => number,
  ) {
    this.heardAt = now();
    const frames = new TokenBucket(rates.frames, this.heardAt);
    const bytes = new TokenBucket(rates.bytes, this.heardAt);
    const spend = (length: number): boolean => {
      this.heardAt = now();
      if (!(frames.take(1, this.heardAt) && bytes.take(length, this.heardAt))) this.close("invalid");
      return !this.closed;
    };
    socket.on("message", (data: Buffer, isBinary) => {
      if (!isBinary) this.close("invalid");
      else if (spend(data.length)) this.onFrame?.(data);
    });
    socket.on("ping", (data) => spend(data.length));
    socket.on("pong", (data) => spend(data.length));
    socket.on("close", () => this.finish());
    socket.send(READY);
  }

  /** Bytes that the caller has yet to take. */
  get backlog(): number {
    return this.socket.bufferedAmount;
  }

  send(frame: Uint8Array): void {
    if (!this.closed) this.socket.send(frame);
  }

  /** A page cannot see a ping, so it is sent a frame too. */
  heartbeat(): void {
    if (this.now() - this.heardAt > SOCKET_SILENCE_MILLISECONDS) this.close("silent");
    if (this.closed) return;
    this.socket.ping();
    this.socket.send(HEARTBEAT);
  }

  close(ending: Ending = "left"): void {
    if (this.closed) return;
    refuse(this.socket, ending);
    this.finish();
  }

  private finish(): void {
    if (this.closed) return;
    this.closed = true;
    this.onClose?.();
  }
}
