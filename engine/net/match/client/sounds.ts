// Sound under rollback. A tick that is played for the first time is heard at once. Ticks that are played again are
// silent, and afterwards what is sounding is set against what should be: a sound that both runs started goes on, one that
// only the guess started fades out, and one that only the correction started begins late.
import { isSame } from "../../../cartridge/sound/bank.ts";
import { SAMPLE_RATE, SAMPLES_PER_TICK } from "../../../cartridge/sound/piece.ts";
import type { PlayCommand, Playing, SoundCommand, SoundOutput } from "../../../devices/sound/output.ts";

const WRONG_GUESS_FADE_SECONDS = 0.08;
/** An effect that should have begun longer ago than this is left out. */
const STALE_TICKS = 30;
/** No rollback reaches further back than this, so a sound that ended before then is forgotten. */
const KEPT_TICKS = 120;
/** Above any id that a console outside a match will have used on the same output. */
const FIRST_VOICE = 2 ** 30;

type Hold = Extract<SoundCommand, { kind: "hold" }>;

/** A sound as the output knows it. Its `id` is the output's, since a correction can give the game's to another sound. */
interface Voice extends PlayCommand {
  tick: number;
  stopped: boolean;
}

interface Replay {
  /** The voices that began in the ticks that are being played again. */
  doubtful: Voice[];
  commands: { tick: number; command: SoundCommand }[];
}

export class MatchSounds implements SoundOutput {
  /** The tick that is being played. */
  tick = 0;
  /** By the game's id. */
  private readonly voices = new Map<number, Voice>();
  private playing: Iterable<Playing> = [];
  private lastVoice = FIRST_VOICE;
  private replay?: Replay;
  /** The notes that the game holds, after each tick that changed them. */
  private held: { tick: number; notes: ReadonlyMap<string, Hold> }[] = [{ tick: 0, notes: new Map() }];
  private heardNotes: ReadonlyMap<string, Hold> = new Map();

  constructor(private readonly output: SoundOutput) {}

  watch(playing: Iterable<Playing>): void {
    this.playing = playing;
  }

  beginTick(): void {
    if (this.replay) return;
    this.output.beginTick();
    if (this.tick % KEPT_TICKS === 0) this.forgetOld();
  }

  send(command: SoundCommand): void {
    this.noteHolding(command);
    // What `_draw(alpha)` starts has an id below zero, and is never played again.
    if ("id" in command && command.id < 0) this.output.send(command);
    else if (this.replay) this.replay.commands.push({ tick: this.tick, command });
    else {
      this.pass(command, this.tick);
      this.heardNotes = this.notes;
    }
  }

  /** Cuts all that is sounding, such as the music of the screen's own game. */
  silence(): void {
    this.pass({ kind: "silence" }, this.tick);
    this.voices.clear();
    this.heardNotes = new Map();
  }

  /** The console has gone back to just after `tick`. */
  beginReplay(tick: number): void {
    const doubtful = [...this.voices].filter(([, voice]) => voice.tick > tick);
    for (const [id] of doubtful) this.voices.delete(id);
    this.held = this.held.filter((entry, index) => index === 0 || entry.tick <= tick);
    this.replay = { doubtful: doubtful.map(([, voice]) => voice), commands: [] };
  }

  /** The console has another's state, in which the ids mean other sounds. Music that both have goes on. */
  beginAfresh(): void {
    this.beginReplay(-1);
    this.held = [{ tick: 0, notes: new Map() }];
  }

  endReplay(): void {
    const { doubtful, commands } = this.replay as Replay;
    this.replay = undefined;
    for (const { tick, command } of commands) {
      if (command.kind === "play" && this.adopt(doubtful, command, tick)) continue;
      if (command.kind === "play" && !command.loop && !command.music && this.tick - tick <= STALE_TICKS)
        this.pass(command, tick);
      else if (command.kind === "stop") this.stop(this.voices.get(command.id), command.fade);
      else if (command.kind === "silence") for (const voice of this.voices.values()) this.stop(voice, 0);
      else if (command.kind === "edit") this.output.send(command);
    }
    this.followPlaying(doubtful);
    for (const voice of doubtful) this.stop(voice, WRONG_GUESS_FADE_SECONDS);
    for (const note of this.heardNotes.keys()) if (!this.notes.has(note)) this.output.send({ kind: "release", note });
    for (const [note, hold] of this.notes) if (!this.heardNotes.has(note)) this.output.send(hold);
    this.heardNotes = this.notes;
  }

  private get notes(): ReadonlyMap<string, Hold> {
    return this.held[this.held.length - 1].notes;
  }

  private noteHolding(command: SoundCommand): void {
    if (command.kind !== "hold" && command.kind !== "release" && command.kind !== "silence") return;
    const notes = new Map(command.kind === "silence" ? [] : this.notes);
    if (command.kind === "hold") notes.set(command.note, command);
    else if (command.kind === "release") notes.delete(command.note);
    this.held.push({ tick: this.tick, notes });
  }

  private pass(command: SoundCommand, tick: number): void {
    if (command.kind === "silence") for (const voice of this.voices.values()) voice.stopped = true;
    if (!("id" in command)) {
      this.output.send(command);
      return;
    }
    const voice = this.voices.get(command.id);
    if (command.kind === "play") {
      const id = voice && !voice.stopped ? voice.id : ++this.lastVoice;
      this.voices.set(command.id, { ...command, id, tick, stopped: false });
      this.output.send({ ...command, id });
    } else if (command.kind === "stop") this.stop(voice, command.fade);
    else if (voice) {
      Object.assign(
        voice,
        command.kind === "volume" ? { volume: command.volume } : { pitch: command.pitch, pan: command.pan },
      );
      this.output.send({ ...command, id: voice.id });
    }
  }

  /** Gives the game's sound the doubtful voice of the same piece that began nearest to it, if there is one. */
  private adopt(doubtful: Voice[], { id, piece }: Pick<PlayCommand, "id" | "piece">, tick: number): boolean {
    const [voice] = doubtful
      .filter((each) => each.piece === piece || (each.piece.length === piece.length && isSame(each.piece, piece)))
      .sort((a, b) => Math.abs(a.tick - tick) - Math.abs(b.tick - tick));
    if (!voice) return false;
    doubtful.splice(doubtful.indexOf(voice), 1);
    this.voices.set(id, Object.assign(voice, { tick }));
    return true;
  }

  /** Loops and music must end up as the game has them, whatever was guessed. */
  private followPlaying(doubtful: Voice[]): void {
    const lasting = new Set<number>();
    for (const { id, piece, position, stopsIn, loop, loopStart, loopEnd, music, volume, pitch, pan } of this.playing) {
      if (!piece || !(loop || music)) continue;
      lasting.add(id);
      const began = Math.max(0, this.tick - Math.round(position / SAMPLES_PER_TICK));
      if (!this.voices.has(id)) this.adopt(doubtful, { id, piece }, began);
      const voice = this.voices.get(id);
      if (stopsIn !== undefined) this.stop(voice, Math.max(0, stopsIn) / SAMPLE_RATE);
      else if (!voice || voice.stopped) {
        const options = { loop, loopStart, loopEnd, music, volume, pitch, pan, fade: WRONG_GUESS_FADE_SECONDS };
        this.pass({ kind: "play", id, piece, ...options, offset: Math.round(position) }, voice?.tick ?? began);
      } else {
        if (voice.volume !== volume) this.pass({ kind: "volume", id, volume, fade: WRONG_GUESS_FADE_SECONDS }, began);
        if (voice.pitch !== pitch || voice.pan !== pan) this.pass({ kind: "adjust", id, pitch, pan }, began);
      }
    }
    for (const [id, voice] of this.voices)
      if (voice.loop && !lasting.has(id)) this.stop(voice, WRONG_GUESS_FADE_SECONDS);
  }

  private stop(voice: Voice | undefined, fade: number): void {
    if (!voice || voice.stopped) return;
    voice.stopped = true;
    this.output.send({ kind: "stop", id: voice.id, fade });
  }

  private forgetOld(): void {
    const before = this.tick - KEPT_TICKS;
    const active = new Set(Array.from(this.playing, ({ id }) => id));
    for (const [id, voice] of this.voices) {
      const ended = voice.tick + voice.piece.length / SAMPLES_PER_TICK < before && !voice.loop;
      if (!active.has(id) && voice.tick < before && (ended || voice.stopped)) this.voices.delete(id);
    }
    while (this.held[1]?.tick < before) this.held.shift();
  }
}
