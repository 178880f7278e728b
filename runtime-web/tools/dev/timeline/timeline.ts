// Records every run, and moves about in it. Going to a tick replays the recording from its start on a new console, with
// the code as it is now. That console's saves live in memory, and it plays the recorded input until a person takes over.
import { clamp } from "../../../../engine/math/clamp.ts";
import { Recorder } from "../../../../engine/timeline/recorder.ts";
import { divergenceWarning, type Recording } from "../../../../engine/timeline/recording.ts";
import { Replay } from "../../../../engine/timeline/replay.ts";
import type { Player } from "../../../player/player.ts";
import type { DevPage } from "../page.ts";

/** How long a rewind works before it lets the page draw and take keys. */
const SLICE_MS = 25;

interface Seek {
  target: number;
  thenPlay: boolean;
  /** From 0 to 1. */
  progress: number;
  timer?: ReturnType<typeof setTimeout>;
}

export class Timeline {
  /** Called after every change but a tick. */
  onChange = (): void => {};
  seek?: Seek;
  /** The tick that was last gone to. */
  mark?: number;
  /** What is being replayed. There is none while a person plays. */
  tape?: Recording;
  private replay?: Replay;
  /** Records the console that is on show. */
  private recorder?: Recorder;
  /** The recorder of the run that this one was rewound from, which had the real saves. */
  private origin?: Recorder;

  constructor(private readonly page: DevPage) {
    page.beforeStart.push((host) => {
      this.endSeek();
      this.tape = this.replay = this.mark = undefined;
      this.recorder = this.origin = new Recorder(host.storage);
      host.storage = this.recorder;
      host.recorder = this.recorder;
      if (page.player) page.player.held = false;
    });
    page.afterMount.push((input) => input && this.open(input));
    page.afterReload.push(() => this.reloaded());
  }

  get position(): number {
    return this.seek?.target ?? this.replay?.frame ?? this.player.console.ticks;
  }

  get length(): number {
    return this.tape?.ticks ?? this.position;
  }

  get playing(): boolean {
    return this.seek?.thenPlay ?? !this.player.held;
  }

  get hasRealSaves(): boolean {
    return this.recorder === this.origin;
  }

  get warning(): string | undefined {
    return this.tape && divergenceWarning(this.tape);
  }

  /** The whole run, with any part that is still to be replayed. */
  recording(): Recording {
    return this.tape ?? (this.recorder as Recorder).recording(this.player.console);
  }

  /** Playing on from the end of the recording takes over. */
  setPlaying(playing: boolean): void {
    if (this.seek) this.seek.thenPlay = playing;
    else {
      if (playing && this.replay?.finished) this.leaveTape();
      this.player.held = !playing;
    }
    this.onChange();
  }

  step(): void {
    if (this.seek || this.player.console.paused) return;
    if (this.replay?.finished) this.leaveTape();
    this.player.held = true;
    this.player.step();
    this.onChange();
  }

  /** Drops the rest of the recording, for a person's input. A paused game stays paused, so that keys can be held first. */
  takeOver(): void {
    if (this.seek) return;
    this.leaveTape();
    this.onChange();
  }

  goTo(tick: number, { thenPlay = false } = {}): void {
    this.tape = this.recording();
    this.mark = clamp(Math.round(tick), 1, this.tape.ticks);
    this.startSeek(this.tape, this.mark, thenPlay);
  }

  private get player(): Player {
    return this.page.player as Player;
  }

  private open(recording: Recording): void {
    this.tape = recording;
    this.origin = undefined;
    this.startSeek(recording, 0, true);
  }

  private leaveTape(): void {
    if (!this.replay) return;
    this.replay.console.autopilot = undefined;
    this.tape = this.replay = undefined;
    // This lets go of the recorded keys, and tells the console about the person's own devices.
    this.player.swap(this.player.console);
    this.player.focus();
  }

  private reloaded(): void {
    const { tape, seek } = this;
    if (!tape) return;
    if (tape.reloads.length === 0) tape.reloads.push(this.position);
    if (seek) this.startSeek(tape, seek.target, seek.thenPlay);
    this.onChange();
  }

  private startSeek(tape: Recording, target: number, thenPlay: boolean): void {
    const { page, player, origin } = this;
    this.endSeek();
    player.held = true;
    player.audio.send({ kind: "silence" });
    const seek: Seek = { target, thenPlay, progress: 0 };
    this.seek = seek;
    const host = page.createHost();
    // An error that still stands at the end is shown when the console is.
    const error: typeof host.error = (report) => this.seek !== seek && host.error(report);
    const otherSaves = (key: string): string | undefined => origin?.startingSave(key);
    // The page has had the recording's messages: a purchase must not be asked for twice.
    const message: typeof host.message = (sent) => this.replay || host.message?.(sent);
    const replay = new Replay(
      page.workingCartridge(),
      tape,
      { ...host, error, message },
      { records: true, otherSaves },
    );
    const ticks = replay.seek(target);
    const work = (): void => {
      // First, so that the 4 ms by which browsers delay a nested timer pass during the work.
      seek.timer = setTimeout(work);
      const deadline = performance.now() + SLICE_MS;
      let last = ticks.next();
      for (; !last.done && performance.now() < deadline; last = ticks.next()) seek.progress = last.value;
      if (last.done) this.show(replay, seek.thenPlay);
      this.onChange();
    };
    work();
  }

  private endSeek(): void {
    clearTimeout(this.seek?.timer);
    this.seek = undefined;
  }

  private show(replay: Replay, playing: boolean): void {
    this.endSeek();
    this.replay = replay;
    this.recorder = replay.recorder;
    replay.console.autopilot = () => {
      // A frame may have more ticks to run after the last.
      if (replay.finished) return;
      replay.step();
      if (replay.finished) this.setPlaying(false);
    };
    this.page.swap(replay.console);
    this.setPlaying(playing);
  }
}
