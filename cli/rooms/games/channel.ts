// What the server's thread and the games' thread say to each other. Posting costs as much as a tick of a small game, so
// all the notes of one turn of the event loop travel together, in one buffer.
import { type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { joinBytes, NO_BYTES } from "../../../engine/net/match/wire/bytes.ts";

/** The first four are about a guest, and the others about a room. What follows the colon is the note's body. */
export const Note = {
  /** To the games: the room's number. */
  join: 0,
  message: 1,
  packet: 2,
  /** Its link is over: the ending. */
  part: 3,
  /** To the games: the code. */
  open: 4,
  /** To the games, or from them if the game cannot go on. */
  close: 5,
  /** From the games: nobody is in it or expected back. */
  idle: 6,
  /** From the games: a line for whoever runs the server. */
  report: 7,
  /** From the games: a recording, as JSON. */
  recording: 8,
  /** From the games: the last word on a room that was closed. */
  stopped: 9,
} as const;
export type Note = (typeof Note)[keyof typeof Note];

/** Places in the memory that the threads share. A tick is late if it began more than a tick after its time. */
export const Count = { ticks: 0, lateTicks: 1, repairs: 2 } as const;

/** For each note, `heads` has its kind, its subject's number and its body's length. */
interface Batch {
  heads: number[];
  bodies: Uint8Array;
}

export function textOf(body: Uint8Array): string {
  return new TextDecoder().decode(body);
}

export class Channel {
  private heads: number[] = [];
  private bodies: Uint8Array[] = [];
  private readonly arrived: Batch[] = [];
  /** How much of the first of `arrived` has been heard. */
  private headAt = 0;
  private bodyAt = 0;

  constructor(
    private readonly port: MessagePort,
    private readonly hear: (note: Note, subject: number, body: Uint8Array) => void,
  ) {
    port.on("message", (batch: Batch) => {
      this.arrived.push(batch);
      this.deliver();
    });
  }

  send(note: Note, subject: number, body: Uint8Array | string = NO_BYTES): void {
    const bytes = typeof body === "string" ? Buffer.from(body) : body;
    if (this.heads.length === 0) setImmediate(() => this.flush());
    this.heads.push(note, subject, bytes.length);
    this.bodies.push(bytes);
  }

  /** Sends now what would otherwise leave at the end of this turn. */
  flush(): void {
    if (this.heads.length === 0) return;
    // A lone part would be passed on as it is, and a view is posted with the whole of its buffer.
    this.port.postMessage({ heads: this.heads, bodies: joinBytes([...this.bodies, NO_BYTES]) } satisfies Batch);
    this.heads = [];
    this.bodies = [];
  }

  /** Hears what has come without waiting for the event loop. The order holds even if `hear` itself calls this. */
  poll(): void {
    for (let next = receiveMessageOnPort(this.port); next; next = receiveMessageOnPort(this.port)) {
      this.arrived.push(next.message);
    }
    this.deliver();
  }

  private deliver(): void {
    while (this.arrived.length > 0) {
      const { heads, bodies } = this.arrived[0];
      const at = this.headAt;
      const body = bodies.subarray(this.bodyAt, this.bodyAt + heads[at + 2]);
      this.headAt += 3;
      this.bodyAt += body.length;
      if (this.headAt === heads.length) {
        this.arrived.shift();
        this.headAt = this.bodyAt = 0;
      }
      this.hear(heads[at] as Note, heads[at + 1], body);
    }
  }
}
