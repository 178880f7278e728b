// From the events of a standard MIDI file to notes in seconds.
import { type MidiData, type MidiEvent, parseMidi } from "midi-file";
import { UserError } from "../../../user-error.ts";

const CHANNELS = 16;
const DEFAULT_MICROSECONDS_PER_BEAT = 500_000;
const MAX_VALUE = 127;
const CONTROLLER = { volume: 7, expression: 11, pedal: 64, soundOff: 120, notesOff: 123 };
const DEFAULT_VOLUME = 100;
const PEDAL_DOWN = 64;
/** The file format whose tracks follow one another. Those of the other formats play together. */
const TRACKS_IN_TURN = 2;

export interface MidiNote {
  channel: number;
  program: number;
  key: number;
  start: number;
  end: number;
  /** From 0 to 1: velocity, volume and expression together. */
  level: number;
}

export interface Song {
  notes: MidiNote[];
  seconds: number;
}

class Channel {
  private program = 0;
  private volume = DEFAULT_VOLUME;
  private expression = MAX_VALUE;
  private pedal = false;
  /** By key, oldest first: files often strike a key again before they let it go. */
  private readonly down = new Map<number, MidiNote[]>();
  private sustained: MidiNote[] = [];

  constructor(private readonly notes: MidiNote[]) {}

  hear(event: MidiEvent, time: number): void {
    if (event.type === "programChange") this.program = event.programNumber;
    if (event.type === "controller") this.control(event.controllerType, event.value, time);
    if (event.type === "noteOff") this.lift(this.down.get(event.noteNumber)?.splice(0, 1) ?? [], time);
    if (event.type !== "noteOn") return;
    const { channel, noteNumber: key, velocity } = event;
    const level = (velocity * this.volume * this.expression) / MAX_VALUE ** 3;
    const note = { channel, program: this.program, key, start: time, end: Number.POSITIVE_INFINITY, level };
    this.notes.push(note);
    const struck = this.down.get(key);
    if (struck) struck.push(note);
    else this.down.set(key, [note]);
  }

  private control(controller: number, value: number, time: number): void {
    if (controller === CONTROLLER.volume) this.volume = value;
    if (controller === CONTROLLER.expression) this.expression = value;
    if (controller === CONTROLLER.pedal) {
      this.pedal = value >= PEDAL_DOWN;
      if (!this.pedal) this.lift(this.sustained.splice(0), time);
    }
    if (controller === CONTROLLER.soundOff || controller === CONTROLLER.notesOff) {
      for (const notes of this.down.values()) this.lift(notes.splice(0), time);
    }
  }

  private lift(notes: MidiNote[], time: number): void {
    for (const note of notes) {
      if (this.pedal) this.sustained.push(note);
      else note.end = time;
    }
  }
}

function parse(bytes: Uint8Array, file: string): MidiData {
  let midi: MidiData;
  try {
    midi = parseMidi(bytes);
  } catch {
    throw new UserError(`${file} is not a standard MIDI file, or is damaged.`);
  }
  const { header, tracks } = midi;
  if (tracks.length < header.numTracks || tracks.some((track) => track.at(-1)?.type !== "endOfTrack")) {
    throw new UserError(`${file} is cut short.`);
  }
  if (!header.ticksPerBeat && !header.ticksPerFrame) throw new UserError(`${file} does not say how long a beat is.`);
  return midi;
}

function inOrder({ header, tracks }: MidiData): { tick: number; event: MidiEvent }[] {
  let tick = 0;
  const events = tracks.flatMap((track) => {
    if (header.format !== TRACKS_IN_TURN) tick = 0;
    return track.map((event) => {
      tick += event.deltaTime;
      return { tick, event };
    });
  });
  return events.sort((a, b) => a.tick - b.tick);
}

export function readSong(bytes: Uint8Array, file: string): Song {
  const midi = parse(bytes, file);
  const { ticksPerBeat, framesPerSecond = 0, ticksPerFrame = 0 } = midi.header;
  const notes: MidiNote[] = [];
  const channels = Array.from({ length: CHANNELS }, () => new Channel(notes));
  let microsecondsPerBeat = DEFAULT_MICROSECONDS_PER_BEAT;
  let seconds = 0;
  let reached = 0;
  for (const { tick, event } of inOrder(midi)) {
    const ticksPerSecond = ticksPerBeat ? (ticksPerBeat * 1e6) / microsecondsPerBeat : framesPerSecond * ticksPerFrame;
    seconds += (tick - reached) / ticksPerSecond;
    reached = tick;
    if (event.type === "setTempo") microsecondsPerBeat = event.microsecondsPerBeat;
    else if ("channel" in event) channels[event.channel]?.hear(event, seconds);
  }
  for (const note of notes) note.end = Math.min(note.end, seconds);
  return { notes, seconds };
}
