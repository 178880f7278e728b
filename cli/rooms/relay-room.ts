// A room that a page owns. The server only carries frames between the owner and each guest. A guest's frames are put in
// an envelope with the number of the socket that they came on, so no guest can speak for another, or to another.
import type { Ending } from "../../engine/net/endings.ts";
import {
  CONGESTED_BYTES,
  ENVELOPE_BYTES,
  envelope,
  Frame,
  isRelayable,
  openEnvelope,
  ServerFrame,
} from "../../engine/net/protocol.ts";
import type { Connection } from "./connection.ts";
import type { Room } from "./room.ts";

const GUEST_NUMBERS = 0x10000;

export class RelayRoom implements Room {
  private readonly guests = new Map<number, Connection>();
  private lastNumber = 0;
  private over = false;

  constructor(
    private readonly owner: Connection,
    private readonly maxBacklog: number,
    private readonly closed: () => void,
  ) {
    owner.onFrame = (bytes) => this.fromOwner(bytes);
    owner.onClose = () => this.close("left");
  }

  get guestCount(): number {
    return this.guests.size;
  }

  admit(guest: Connection): void {
    do this.lastNumber = (this.lastNumber + 1) % GUEST_NUMBERS;
    while (this.guests.has(this.lastNumber));
    const number = this.lastNumber;
    this.guests.set(number, guest);
    guest.onFrame = (frame) => {
      if (isRelayable(frame)) this.carry(this.owner, frame[0], envelope(ServerFrame.carry, number, frame));
      else guest.close("invalid");
    };
    guest.onClose = () => {
      this.guests.delete(number);
      this.owner.send(envelope(ServerFrame.left, number));
    };
    this.owner.send(envelope(ServerFrame.joined, number));
  }

  close(ending: Ending): void {
    if (this.over) return;
    this.over = true;
    this.owner.close(ending);
    for (const guest of this.guests.values()) guest.close(ending);
    this.closed();
  }

  private fromOwner(bytes: Uint8Array): void {
    const { type, guest: number, frame } = openEnvelope(bytes);
    // The guest may have left while this was on its way.
    const guest = this.guests.get(number);
    if (type === ServerFrame.left && bytes.length === ENVELOPE_BYTES) guest?.close("left");
    else if (type !== ServerFrame.carry || !isRelayable(frame)) this.owner.close("invalid");
    else if (guest) this.carry(guest, frame[0], frame);
  }

  /** Nothing here waits for a slow reader, so one congested phone holds up nobody else. */
  private carry(to: Connection, type: number, bytes: Uint8Array): void {
    const congested = to.backlog >= CONGESTED_BYTES;
    if (congested && type === Frame.packet) return;
    to.send(bytes);
    if (!congested) return;
    const everybody = [this.owner, ...this.guests.values()].sort((a, b) => b.backlog - a.backlog);
    if (everybody.reduce((sum, { backlog }) => sum + backlog, 0) > this.maxBacklog) everybody[0].close("slow");
  }
}
