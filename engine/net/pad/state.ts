// A phone's pad as it travels. Every packet holds the whole of it: the stick, what is down, and a running count of each
// button's presses. So any packet makes up for all that were lost before it, a tap that falls between two packets still
// counts, and a packet that comes twice or late changes nothing.
import { PAD_BUTTONS } from "../../devices/input/events.ts";
import { clamp } from "../../math/clamp.ts";

export const PHONE_BUTTONS = [...PAD_BUTTONS, "menu"] as const;
export type PhoneButton = (typeof PHONE_BUTTONS)[number];

/** Where each field starts. The counts are a byte each, and wrap. */
const AT = { sequence: 0, down: 4, x: 6, y: 7, counts: 8 };
const PACKET_BYTES = AT.counts + PHONE_BUTTONS.length;
const STICK_STEPS = 127;
/** Presses beyond this many behind are from long ago, and the phone is told to connect afresh. */
export const MAX_WAITING_PRESSES = 64;

export class PadWriter {
  private readonly bytes = new Uint8Array(PACKET_BYTES);
  private readonly view = new DataView(this.bytes.buffer);

  /** Gives whether that was a change. */
  setButton(button: PhoneButton, down: boolean): boolean {
    const index = PHONE_BUTTONS.indexOf(button);
    const before = this.view.getUint16(AT.down);
    const after = down ? before | (1 << index) : before & ~(1 << index);
    this.view.setUint16(AT.down, after);
    if (after > before) this.bytes[AT.counts + index]++;
    return after !== before;
  }

  setStick(x: number, y: number): boolean {
    const before = this.view.getUint16(AT.x);
    this.view.setInt8(AT.x, Math.round(clamp(x, -1, 1) * STICK_STEPS));
    this.view.setInt8(AT.y, Math.round(clamp(y, -1, 1) * STICK_STEPS));
    return this.view.getUint16(AT.x) !== before;
  }

  /** For a new reader. What is down now will count as held, since it has no press. */
  restart(): void {
    this.bytes.fill(0, AT.counts);
  }

  nextPacket(): Uint8Array {
    this.view.setUint32(AT.sequence, this.view.getUint32(AT.sequence) + 1);
    return this.bytes.slice();
  }
}

export class PadReader {
  x = 0;
  y = 0;
  private down = 0;
  private sequence = 0;
  private readonly counts = new Uint8Array(PHONE_BUTTONS.length);
  private readonly waiting: number[] = PHONE_BUTTONS.map(() => 0);

  get overflowed(): boolean {
    return this.waiting.some((presses) => presses > MAX_WAITING_PRESSES);
  }

  /** Gives whether it was a pad's packet, and newer than any before. */
  read(packet: Uint8Array): boolean {
    if (packet.length !== PACKET_BYTES) return false;
    const view = new DataView(packet.buffer, packet.byteOffset, packet.length);
    if (view.getUint32(AT.sequence) <= this.sequence) return false;
    this.sequence = view.getUint32(AT.sequence);
    this.down = view.getUint16(AT.down);
    [this.x, this.y] = [AT.x, AT.y].map((at) => Math.max(view.getInt8(at) / STICK_STEPS, -1));
    const counts = packet.subarray(AT.counts);
    for (const [index, count] of counts.entries()) this.waiting[index] += (count - this.counts[index]) & 0xff;
    this.counts.set(counts);
    return true;
  }

  isDown(button: PhoneButton): boolean {
    return (this.down & (1 << PHONE_BUTTONS.indexOf(button))) !== 0;
  }

  /** Takes one press that has not been played yet, if there is one. */
  takePress(button: PhoneButton): boolean {
    const index = PHONE_BUTTONS.indexOf(button);
    if (this.waiting[index] === 0) return false;
    this.waiting[index]--;
    return true;
  }

  dropPresses(): void {
    this.waiting.fill(0);
  }

  /** Lets go of everything, until the next packet. */
  release(): void {
    this.down = this.x = this.y = 0;
  }
}
