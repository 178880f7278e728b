// The synth is no part of a state, so after a load it takes up each sound at its position, and a fade, a noise or a
// held note comes out a little differently. For a recording that must join up to the sample, a state can also carry
// the commands behind what is still sounding. Those are played again, unheard, before the run goes on.
import { TICKS_PER_SECOND } from "../../cartridge/tick-rate.ts";
import { MAX_PITCH, MAX_VOLUME } from "./jukebox.ts";
import type { OfflineAudio } from "./offline.ts";
import type { PlayCommand, SoundCommand, SoundOutput } from "./output.ts";
import { isInstrument } from "./shapes.ts";

/** It takes as long to catch up with a sound as to compute it. An older one is taken up at its position. */
const OLDEST_TICKS = 120 * TICKS_PER_SECOND;
/** Of held notes, which ring on after the game has let go of them. */
const MOST_NOTE_COMMANDS = 64;

/** A command from so many ticks ago. One that plays has no piece. */
export interface PastCommand {
  age: number;
  command: SoundCommand;
}

const RANGES: Record<string, [number, number]> = {
  id: [Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER],
  volume: [0, MAX_VOLUME],
  pitch: [1 / MAX_PITCH, MAX_PITCH],
  pan: [-1, 1],
  fade: [0, Number.MAX_VALUE],
  offset: [0, Number.MAX_SAFE_INTEGER],
  frequency: [0, Number.MAX_SAFE_INTEGER],
};
/** For each kind of command, the fields that are kept. */
const FIELDS: Record<SoundCommand["kind"], string[]> = {
  play: ["id", "volume", "pitch", "pan", "fade", "offset"],
  volume: ["id", "volume", "fade"],
  adjust: ["id", "pitch", "pan"],
  stop: ["id", "fade"],
  hold: ["note", "frequency", "slot", "instrument"],
  release: ["note"],
  edit: ["slot", "instrument"],
  silence: [],
};

function plain(command: SoundCommand): SoundCommand {
  const keys = ["kind", ...FIELDS[command.kind]] as (keyof SoundCommand)[];
  return Object.fromEntries(keys.map((key) => [key, command[key]])) as SoundCommand;
}

function fits(key: string, value: unknown): boolean {
  if (key === "instrument") return isInstrument(value);
  return !RANGES[key] || (typeof value === "number" && value >= RANGES[key][0] && value <= RANGES[key][1]);
}

/** For JSON from a saved state. It may throw. */
export function isPast(value: unknown): value is PastCommand[] {
  return (value as PastCommand[]).every(
    ({ age, command }) =>
      Number.isInteger(age) &&
      age >= 0 &&
      age <= OLDEST_TICKS &&
      FIELDS[command.kind].every((key) => fits(key, command[key as keyof SoundCommand])),
  );
}

/** Stands between a console and its output, if it has one. */
export class RecentSound implements SoundOutput {
  private tick = 0;
  private sent: { tick: number; command: SoundCommand }[] = [];
  private resumed?: SoundCommand[];

  constructor(private readonly audio: OfflineAudio | undefined) {}

  beginTick(): void {
    if (++this.tick % OLDEST_TICKS === 0) this.sent = this.sent.filter(({ tick }) => this.tick - tick <= OLDEST_TICKS);
    this.audio?.beginTick();
  }

  send(command: SoundCommand): void {
    if (this.resumed) this.resumed.push(command);
    else {
      this.sent.push({ tick: this.tick, command: plain(command) });
      this.audio?.send(command);
    }
  }

  /** `resume` is the console's `resumeOutput`, which tells what is sounding. */
  past(resume: () => void): PastCommand[] {
    const sounding = playsIn(this.collect(resume));
    const recent = this.sent.filter(({ tick }) => this.tick - tick <= OLDEST_TICKS);
    const started = playsIn(recent.map(({ command }) => command));
    const notes = new Set(recent.filter(({ command }) => !("id" in command)).slice(-MOST_NOTE_COMMANDS));
    return recent
      .filter((sent) =>
        "id" in sent.command ? [sounding, started].every((ids) => ids.has(idOf(sent.command))) : notes.has(sent),
      )
      .map(({ tick, command }) => ({ age: this.tick - tick, command }));
  }

  /** Takes up the sound of a state that has just been loaded. */
  catchUp(past: readonly PastCommand[], resume: () => void): void {
    const resumed = this.collect(resume).filter(({ kind }) => kind !== "silence");
    const sounding = playsIn(resumed);
    const known = new Set<unknown>();
    let now = past[0]?.age ?? 0;
    for (const { age, command } of past) {
      this.audio?.skip(now - age);
      now = Math.min(now, age);
      const template = command.kind === "play" ? sounding.get(command.id) : undefined;
      if (command.kind === "play" && !template) continue;
      if (command.kind === "play" || command.kind === "hold") known.add(idOf(command));
      this.sent.push({ tick: this.tick - age, command });
      this.audio?.send({ ...template, ...plain(command) } as SoundCommand);
    }
    if (past.length > 0) this.audio?.skip(now + 1);
    // These stand as at the start of the next tick.
    for (const command of resumed) if (!known.has(idOf(command))) this.audio?.send(command);
  }

  private collect(resume: () => void): SoundCommand[] {
    const commands: SoundCommand[] = [];
    this.resumed = commands;
    resume();
    this.resumed = undefined;
    return commands;
  }
}

function idOf(command: SoundCommand): unknown {
  return "id" in command ? command.id : "note" in command && command.note;
}

function playsIn(commands: readonly SoundCommand[]): Map<unknown, PlayCommand> {
  return new Map(commands.filter((command) => command.kind === "play").map((command) => [command.id, command]));
}
