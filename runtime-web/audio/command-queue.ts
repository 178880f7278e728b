// Commands that the synth cannot take yet: audio is not allowed, the game is paused, or the audio thread is behind.
// A command replaces the one that it makes pointless, and one-shots expire, so the queue stays small however long the
// wait is, and nothing bursts out when it ends.

import { SAMPLE_RATE, SAMPLES_PER_TICK } from "../../engine/cartridge/sound/piece.ts";
import type { PlayCommand, SoundCommand } from "../../engine/devices/sound/output.ts";
import type { Delivery } from "./messages.ts";

/** Later than this, a sound no longer seems to belong to what caused it. */
const ONE_SHOT_MILLISECONDS = 100;
/** With this many commands waiting, one-shots are refused. The rest are bounded by the sounds that a game can hold. */
export const MAX_WAITING = 512;
/** Music that has waited longer than this skips ahead to where the game believes it to be. */
const PATIENT_TICKS = 30;
const NEVER = Number.POSITIVE_INFINITY;
const KINDS_FOR_A_SOUND = ["play", "volume", "fade", "adjust", "stop"];

interface Waiting extends Delivery {
  tick: number;
}

function keyOf(command: SoundCommand): string {
  if (command.kind === "volume" && command.fade > 0) return `fade ${command.id}`;
  if ("id" in command) return `${command.kind} ${command.id}`;
  if ("note" in command) return `${command.kind} ${command.note}`;
  return command.kind === "edit" ? `edit ${command.slot}` : command.kind;
}

export class CommandQueue {
  private readonly waiting = new Map<string, Waiting>();
  private tick = 0;
  /** Ids only grow, so the synth has never heard of a sound above this one. */
  private lastDelivered = 0;

  get size(): number {
    return this.waiting.size;
  }

  beginTick(): void {
    this.tick++;
  }

  /** `now` is in milliseconds. */
  add(command: SoundCommand, now: number): void {
    if (this.size >= MAX_WAITING) this.dropStale(now);
    const oneShot = command.kind === "play" && !command.loop && !command.music;
    if ((oneShot && this.size >= MAX_WAITING) || !this.makeWayFor(command, now)) return;
    const key = keyOf(command);
    this.waiting.delete(key);
    this.waiting.set(key, { command, tick: this.tick, expires: oneShot ? now + ONE_SHOT_MILLISECONDS : NEVER });
  }

  voidOneShots(): void {
    this.dropStale(Number.MAX_VALUE);
  }

  /** Empties the queue, and gives what is still wanted. */
  take(now: number): Delivery[] {
    this.dropStale(now);
    const deliveries: Delivery[] = [];
    for (const { command, tick, expires } of this.waiting.values()) {
      if (command.kind === "play") this.lastDelivered = Math.max(this.lastDelivered, command.id);
      deliveries.push({ command: this.caughtUp(command, tick), expires });
    }
    this.waiting.clear();
    return deliveries;
  }

  /** Drops what a command makes pointless, and says whether the command itself has a point. */
  private makeWayFor(command: SoundCommand, now: number): boolean {
    const { waiting } = this;
    if (command.kind === "silence") {
      waiting.clear();
      this.lastDelivered = 0;
    } else if (command.kind === "release") {
      // A note that is let go before it could sound is a one-shot.
      const held = waiting.get(`hold ${command.note}`);
      if (held) held.expires = Math.min(held.expires, now + ONE_SHOT_MILLISECONDS);
    } else if (command.kind !== "play" && "id" in command) {
      if (command.kind === "stop") this.forget(command.id);
      if (command.kind === "volume") waiting.delete(`fade ${command.id}`);
      return command.id <= this.lastDelivered || waiting.has(`play ${command.id}`);
    }
    return true;
  }

  private dropStale(now: number): void {
    for (const [key, { command, tick, expires }] of this.waiting) {
      if (command.kind !== "play") {
        if (now > expires) this.waiting.delete(key);
      } else if (now > expires || (!command.loop && this.offsetOf(command, tick) >= command.piece.length)) {
        this.forget(command.id);
      }
    }
  }

  private forget(id: number): void {
    for (const kind of KINDS_FOR_A_SOUND) this.waiting.delete(`${kind} ${id}`);
  }

  private missedSamples(since: number): number {
    return this.tick - since > PATIENT_TICKS ? (this.tick - since) * SAMPLES_PER_TICK : 0;
  }

  private offsetOf({ offset, pitch }: PlayCommand, since: number): number {
    return offset + this.missedSamples(since) * pitch;
  }

  private caughtUp(command: SoundCommand, since: number): SoundCommand {
    const missed = this.missedSamples(since);
    if (missed === 0 || !("fade" in command)) return command;
    const fade = Math.max(command.fade - missed / SAMPLE_RATE, 0);
    return command.kind === "play" ? { ...command, fade, offset: this.offsetOf(command, since) } : { ...command, fade };
  }
}
