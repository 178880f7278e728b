// From the messages of a standard MIDI file to channels of notes and controls, in seconds.
import { Omissions } from "../../omissions.ts";
import { Channel, Master } from "./channel.ts";
import { hearExclusive } from "./exclusive.ts";
import { type Message, Meta, type MidiFile, parseMidi, Status } from "./file.ts";

const CHANNELS = 16;
const DEFAULT_MICROSECONDS_PER_BEAT = 500_000;
const TEMPO_BYTES = 3;
/** The file format whose tracks follow one another. Those of the other formats play together. */
const TRACKS_IN_TURN = 2;
const LOOP_MARKER = /^\s*loop[ _]?(start|end)/i;

export interface Song {
  channels: Channel[];
  seconds: number;
  omissions: Omissions;
}

/** A score of more than 16 instruments sends each track to one of several ports, each a synth of its own. */
function inOrder({ format, tracks }: MidiFile): (Message & { port: number })[] {
  let start = 0;
  const messages = tracks.flatMap((track) => {
    const port = track.find(({ type }) => type === Meta.port)?.data[0] ?? 0;
    const placed = track.map((message) => ({ ...message, tick: start + message.tick, port }));
    if (format === TRACKS_IN_TURN) start += track.at(-1)?.tick ?? 0;
    return placed;
  });
  return messages.sort((a, b) => a.tick - b.tick);
}

export function readSong(bytes: Uint8Array, file: string): Song {
  const midi = parseMidi(bytes, file);
  const omissions = new Omissions();
  const ports = new Map<number, { master: Master; channels: Channel[] }>();
  const newPort = (master = new Master()) => ({
    master,
    channels: Array.from({ length: CHANNELS }, (_, number) => new Channel(number, master, omissions)),
  });
  let microsecondsPerBeat = DEFAULT_MICROSECONDS_PER_BEAT;
  let seconds = 0;
  let reached = 0;
  for (const { tick, status, type, data, port: number } of inOrder(midi)) {
    seconds += (tick - reached) / (midi.ticksPerSecond ?? ((midi.ticksPerBeat ?? 1) * 1e6) / microsecondsPerBeat);
    reached = tick;
    const port = ports.get(number) ?? newPort();
    ports.set(number, port);
    if (status < Status.exclusive) port.channels[status % CHANNELS].hear(status - (status % CHANNELS), data, seconds);
    else if (status === Status.exclusive) {
      if (!hearExclusive(data, port.master, port.channels)) omissions.add("messages for a particular synthesiser");
      for (const channel of port.channels) channel.record(seconds);
    } else if (type === Meta.tempo && data.length >= TEMPO_BYTES) microsecondsPerBeat = data.readUIntBE(0, TEMPO_BYTES);
    else if (type === Meta.marker && LOOP_MARKER.test(data.toString("latin1"))) omissions.add("loop points");
  }
  const channels = [...ports.values()].flatMap((port) => port.channels).filter(({ notes }) => notes.length > 0);
  for (const { notes } of channels) for (const note of notes) note.end = Math.min(note.end, seconds);
  return { channels, seconds, omissions };
}
