// A run that is recorded as it is played, and can be gone back over.
//
// Going to a tick restores the kept state before it and plays on from there as was played, the author's saves included.
// The latest code is then loaded on top. That changes nothing for good until a tick is played with it: from there on
// the run is a new one, with the same input.
import type { Cartridge } from "../cartridge/cartridge.ts";
import type { ConsoleHost } from "../console/host.ts";
import { type Snapshot, States } from "../console/states.ts";
import type { InputEvent } from "../devices/input/events.ts";
import { MemoryStorage } from "../devices/saves/storage.ts";
import { Checks, checksBefore } from "./checks.ts";
import { type Edit, recordVersions } from "./edits.ts";
import { KeptStates } from "./kept-states.ts";
import { MatchReplay } from "./match-replay.ts";
import { type Gate, gatedHost, type Mode } from "./output-gate.ts";
import type { PilotedConsole } from "./piloted-console.ts";
import { Recorder } from "./recorder.ts";
import { emptyRecording, isOfMatch, type Recording } from "./recording.ts";
import { Replay, type ReplayHost } from "./replay.ts";
import { RUN_STORAGE, RunStorage } from "./storage.ts";

/** A jump that would take longer than this is first shown without most of its draws. */
const LONGEST_EXACT_MS = 50;
/** A rough picture that would take longer than this is given up. */
const LONGEST_ROUGH_MS = 250;
/** The ticks that a rough picture does draw, so that what eases from frame to frame can catch up. */
const ROUGH_DRAWN_TICKS = 2;

export class Run implements Gate {
  /** Live, on the host's own saves. */
  static live(cartridge: Cartridge, host: ConsoleHost): Run {
    const tape = { ...emptyRecording(host.seed, host.tier), startDate: host.startDate, canGoOnline: host.canGoOnline };
    return new Run(cartridge, new Recorder(host.storage, tape), host, "live");
  }

  /** At the start of a recording, which it takes for its own. */
  static of(cartridge: Cartridge, recording: Recording, host: ReplayHost): Run {
    return new Run(cartridge, new Recorder(new MemoryStorage(recording.saves), recording), host, "watched");
  }

  readonly console: PilotedConsole;
  /** The interpreter keeps none. */
  readonly kept?: KeptStates;
  readonly checks: Checks;
  /** Whether no draws were left out on the way here. */
  isExact = true;
  /** Called when watching has reached the end. */
  onEnd?: () => void;
  private readonly replay: Replay;
  private readonly storage: RunStorage;
  private readonly states?: States;
  private readonly now: () => number;
  private latest: Cartridge;
  /** The saves that have been loaded since the last tick. */
  private unplayed: Cartridge[] = [];
  /** Live input waits here, since a kept state would otherwise hold it and its replay send it again. */
  private events: InputEvent[] = [];
  /** The furthest tick that has been played since the run last went another way. */
  private reached = 0;
  private beforeRedraw?: Snapshot;

  private constructor(
    cartridge: Cartridge,
    private readonly recorder: Recorder,
    host: ReplayHost,
    public mode: Mode,
  ) {
    const tape = recorder.played;
    const keepsStates = tape.tier === "compiled";
    tape.checks ??= [];
    this.now = host.now;
    this.latest = cartridge;
    this.storage = new RunStorage(recorder, mode === "live");
    this.checks = new Checks(tape.checks, true);
    const { storage, checks } = this;
    const Kind = isOfMatch(tape) ? MatchReplay : Replay;
    this.replay = new Kind(cartridge, tape, { ...gatedHost(host, this), keepsStates }, { storage, checks });
    this.console = this.replay.console;
    this.console.pilot = {
      send: (event) => this.mode === "live" && this.events.push(event),
      tick: () => (this.mode === "live" ? this.tickLive() : this.watch()),
      draw: (alpha) => this.drawLive(alpha),
      reload: (saved) => this.reload(saved),
      redraw: () => this.redraw(),
    };
    if (!keepsStates) return;
    this.states = new States(this.console, { local: { ...this.replay.state, saved: [storage, RUN_STORAGE] } });
    this.kept = new KeptStates(this.states, host.now);
  }

  get position(): number {
    return this.replay.frame;
  }

  get length(): number {
    return this.recorder.played.ticks;
  }

  get hasRealSaves(): boolean {
    return this.storage.isReal;
  }

  /** Whether the console, where it stands, was played with other code than the latest. */
  get isBehind(): boolean {
    const { versions, nextEdit } = this.replay;
    return (this.unplayed.at(-1) ?? versions.edits[nextEdit - 1]?.cartridge ?? versions.first) !== this.latest;
  }

  /** The whole run, as playing on from here would show it. */
  recording(): Recording {
    const { versions } = this.replay;
    const recording = this.recorder.recording(this.console);
    const edits = this.newEdits();
    const known = edits ? this.position : this.reached;
    const checks = recording.checks?.slice(0, checksBefore(known));
    return { ...recording, ...recordVersions({ ...versions, edits: edits ?? versions.edits }), checks };
  }

  /** The same input from its start, with the latest code throughout. This run must not be used afterwards. */
  withLatestCode(host: ReplayHost): Run {
    Object.assign(this.recorder.played, { reloads: [], earlier: [] });
    return new Run(this.latest, this.recorder, host, "seeking");
  }

  /** Begins a jump. From now on nothing gets out, so a tick that the debugger holds can safely be run to its end. */
  depart(): void {
    if (this.mode === "live") this.followTape();
    this.mode = "seeking";
    this.events = [];
    this.checks.differsAt = undefined;
    this.storage.followRecording();
  }

  /** Whether `seek` can get there. If not, only `withLatestCode` can. */
  canReach(frame: number): boolean {
    if (this.kept) return true;
    return frame >= this.position && this.unplayed.length === 0 && this.replay.versions.edits.length === 0;
  }

  /** Gets a picture of a tick at once, if it can, and gives whether it did. It may be rough until `seek` has ended. */
  preview(frame: number): boolean {
    const { kept, replay } = this;
    if (!kept || frame > this.reached) return false;
    if (kept.cost(frame) <= LONGEST_EXACT_MS) {
      Array.from(this.seek(frame));
      return true;
    }
    this.restore(kept, frame);
    const deadline = this.now() + LONGEST_ROUGH_MS;
    // A plain `_draw()` is part of the tick, so there is nothing to leave out.
    while (replay.frame < frame && this.console.drawsWithAlpha && this.now() < deadline) {
      this.isExact = false;
      replay.skim(frame - replay.frame <= ROUGH_DRAWN_TICKS);
    }
    return replay.frame === frame;
  }

  /** Goes to a tick as it was played. It yields the share that is done after each tick, so that a page can stay alive. */
  *seek(frame: number): Generator<number, void, void> {
    const { kept, replay } = this;
    const nearest = kept?.before(frame);
    if (kept && nearest !== undefined) {
      const isOnTheWay = nearest <= replay.frame && replay.frame <= frame;
      if (!isOnTheWay || !this.isExact || this.unplayed.length > 0) this.restore(kept, frame);
    }
    const first = replay.frame;
    while (replay.frame < frame) {
      this.step();
      yield (replay.frame - first) / (frame - first);
    }
    replay.playDraws();
  }

  /** Ends a jump: loads the latest code, and takes up the music. Errors are not reported, but left in the console. */
  arrive(): void {
    if (this.isBehind) {
      this.console.direct.reload(this.latest);
      this.unplayed.push(this.latest);
      this.redraw();
    }
    this.mode = "watched";
    this.console.resumeOutput();
  }

  /** Drops the rest of the recording, for a person's input. */
  takeOver(): void {
    const { replay, recorder } = this;
    recorder.cut(replay.frame, replay.nextEvent, replay.nextDraw, this.storage.writes);
    this.storage.followRecording();
    // A recording that is taken over before its last save goes on with the game as it is now.
    if (this.isBehind) this.reload(this.latest);
    this.goAnotherWay();
    this.mode = "live";
  }

  private restore(kept: KeptStates, frame: number): void {
    this.undoRedraw();
    kept.restore(frame);
    this.unplayed = [];
    this.isExact = true;
  }

  private watch(): void {
    // A frame may have more ticks to run after the last.
    if (this.mode !== "watched" || this.replay.finished) return;
    this.step();
    if (this.replay.finished) this.onEnd?.();
  }

  private step(): void {
    const { replay } = this;
    replay.playDraws();
    if (this.console.paused) return;
    this.betweenTicks();
    this.timed(() => replay.step());
    this.reached = Math.max(this.reached, replay.frame);
  }

  private tickLive(): void {
    const { console, events, replay } = this;
    if (console.paused || console.halted) return;
    this.followTape();
    this.betweenTicks();
    this.checks.check(replay.frame, console.graphics.screen.pixels);
    this.events = [];
    this.recorder.tick(events);
    this.reached = ++replay.frame;
    for (const event of events) console.direct.send(event);
    this.timed(console.direct.tick);
  }

  private drawLive(alpha: number): boolean {
    // A replay loads a save after all of its tick's draws.
    if (this.mode !== "live" || this.unplayed.length > 0) return false;
    const drew = this.timed(() => this.console.direct.draw(alpha));
    if (drew) this.recorder.draw(alpha);
    return drew;
  }

  private timed<T>(work: () => T): T {
    const began = this.now();
    const result = work();
    if (this.kept) this.kept.work += this.now() - began;
    return result;
  }

  private followTape(): void {
    const { input, draws } = this.recorder.played;
    this.replay.nextEvent = input.length;
    this.replay.nextDraw = draws.frames.length;
  }

  /** A kept state is from before the saves of its tick, so a tick that has some keeps none. */
  private betweenTicks(): void {
    const { replay } = this;
    const { versions } = replay;
    this.undoRedraw();
    if (replay.frame === 0 && this.kept?.count === 0) versions.first = this.unplayed.splice(0).at(-1) ?? versions.first;
    if (this.unplayed.length === 0) {
      if (!this.console.halted) this.kept?.pass(replay.frame);
      return;
    }
    const edits = this.newEdits();
    if (edits) {
      versions.edits = edits;
      this.goAnotherWay();
    }
    replay.nextEdit = versions.edits.length;
    this.unplayed = [];
  }

  /** The run's saves with those that were just loaded, unless that is how it was played before. */
  private newEdits(): Edit[] | undefined {
    const { versions, nextEdit, frame } = this.replay;
    const { unplayed } = this;
    const later = versions.edits.slice(nextEdit);
    const isSame = ({ tick, cartridge }: Edit, at: number): boolean => tick === frame && cartridge === unplayed[at];
    if (unplayed.length === 0 || (later.length === unplayed.length && later.every(isSame))) return undefined;
    return [...versions.edits.slice(0, nextEdit), ...unplayed.map((cartridge) => ({ tick: frame, cartridge }))];
  }

  private goAnotherWay(): void {
    this.kept?.dropLater();
    this.reached = this.position;
  }

  private reload(saved: Cartridge): void {
    const { console } = this;
    this.undoRedraw();
    console.direct.reload(saved);
    // It comes back here when the debugger lets the tick end.
    if (console.paused) return;
    // Where a file does not compile, the console has kept its last source.
    this.latest = console.cartridge;
    this.unplayed.push(this.latest);
  }

  /** The picture is no part of the run, and is taken back before the next tick, which may read it or draw over it. */
  private redraw(): boolean {
    const { console } = this;
    if (console.paused) return false;
    const { error } = console;
    this.undoRedraw();
    const before = this.states?.save();
    const drew = console.direct.redraw();
    // An error that is on show must stay in the console, for the next save to clear.
    if (console.error === error) this.beforeRedraw = before;
    else if (before) this.states?.release(before);
    return drew;
  }

  private undoRedraw(): void {
    const { states, beforeRedraw } = this;
    if (!states || !beforeRedraw) return;
    states.restore(beforeRedraw);
    states.release(beforeRedraw);
    this.beforeRedraw = undefined;
  }
}
