// Splits a standard MIDI file into messages. It steps over whatever players step over: a wrapper such as RIFF, chunks
// of other kinds, meta events of odd lengths, and system messages that belong only on a cable.
import { UserError } from "../../../user-error.ts";

export const Status = {
  noteOff: 0x80,
  noteOn: 0x90,
  keyPressure: 0xa0,
  controller: 0xb0,
  program: 0xc0,
  channelPressure: 0xd0,
  bend: 0xe0,
  exclusive: 0xf0,
  escape: 0xf7,
  meta: 0xff,
};
export const Meta = { marker: 0x06, port: 0x21, endOfTrack: 0x2f, tempo: 0x51 };

/** A chunk's name and length come before its data. */
const CHUNK_HEADER = 8;
const HEADER = { format: 8, tracks: 10, division: 12, end: 14 };
/** The data bytes of the system messages that have any. */
const SYSTEM_LENGTHS: Record<number, number> = { 241: 1, 242: 2, 243: 1 };
const TOP_BIT = 0x80;
/** The file writes the frame rate of NTSC video as 29. */
const DROP_FRAME = { written: 29, rate: 30_000 / 1001 };

export interface Message {
  /** From the start of its track. */
  tick: number;
  /** With the channel in its low four bits, if it is for one. */
  status: number;
  /** Of a meta event. */
  type?: number;
  data: Buffer;
}

export interface MidiFile {
  format: number;
  /** One of the two is given. */
  ticksPerBeat?: number;
  ticksPerSecond?: number;
  tracks: Message[][];
}

export function parseMidi(bytes: Uint8Array, file: string): MidiFile {
  const whole = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const start = whole.indexOf("MThd");
  if (start < 0) throw new UserError(`${file} is not a standard MIDI file.`);
  const midi = whole.subarray(start);
  const cutShort = new UserError(`${file} is cut short.`);
  if (midi.length < HEADER.end) throw cutShort;
  const tracks: Message[][] = [];
  for (let at = 0; tracks.length < midi.readUInt16BE(HEADER.tracks); ) {
    if (at + CHUNK_HEADER > midi.length) throw cutShort;
    const end = at + CHUNK_HEADER + midi.readUInt32BE(at + 4);
    if (midi.toString("latin1", at, at + 4) === "MTrk") {
      const track = new TrackReader(midi.subarray(at + CHUNK_HEADER, end), file).messages();
      if (end > midi.length && track.at(-1)?.type !== Meta.endOfTrack) throw cutShort;
      tracks.push(track);
    }
    at = end;
  }
  return { format: midi.readUInt16BE(HEADER.format), ...timing(midi, file), tracks };
}

function timing(midi: Buffer, file: string): Pick<MidiFile, "ticksPerBeat" | "ticksPerSecond"> {
  const division = midi.readInt16BE(HEADER.division);
  if (division > 0) return { ticksPerBeat: division };
  const frames = -midi.readInt8(HEADER.division);
  const ticksPerSecond = (frames === DROP_FRAME.written ? DROP_FRAME.rate : frames) * midi[HEADER.division + 1];
  if (ticksPerSecond > 0) return { ticksPerSecond };
  throw new UserError(`${file} does not say how long a beat is.`);
}

class TrackReader {
  private at = 0;
  /** A channel message may leave out its status if that is the last one's. */
  private running?: number;

  constructor(
    private readonly bytes: Buffer,
    private readonly file: string,
  ) {}

  messages(): Message[] {
    const messages: Message[] = [];
    for (let tick = 0; this.at < this.bytes.length; ) {
      tick += this.quantity();
      const message = this.message(tick);
      if (this.at <= this.bytes.length || message.type === Meta.endOfTrack) messages.push(message);
      if (message.type === Meta.endOfTrack) break;
    }
    return messages;
  }

  private message(tick: number): Message {
    const status = this.bytes[this.at] < TOP_BIT ? this.running : this.byte();
    if (status === undefined) throw new UserError(`${this.file} is a damaged MIDI file: an event has no status.`);
    if (status === Status.meta) return { tick, status, type: this.byte(), data: this.take(this.quantity()) };
    if (status === Status.exclusive || status === Status.escape) {
      return { tick, status, data: this.take(this.quantity()) };
    }
    if (status > Status.exclusive) return { tick, status, data: this.take(SYSTEM_LENGTHS[status] ?? 0) };
    this.running = status;
    return { tick, status, data: this.take(status >= Status.program && status < Status.bend ? 1 : 2) };
  }

  /** 0 past the end. */
  private byte(): number {
    return this.bytes[this.at++] ?? 0;
  }

  /** Seven bits a byte, the last with its top bit clear. */
  private quantity(): number {
    for (let value = 0; ; ) {
      const byte = this.byte();
      value = value * TOP_BIT + (byte % TOP_BIT);
      if (byte < TOP_BIT) return value;
    }
  }

  private take(length: number): Buffer {
    const start = this.at;
    this.at += length;
    return this.bytes.subarray(start, this.at);
  }
}
