// Works the page's run (engine/timeline/run.ts) for a person. A jump shows its picture at once where it can, and does
// the rest in slices, so that the page stays alive.
import { clamp } from "../../../../engine/math/clamp.ts";
import { differenceWarning } from "../../../../engine/timeline/checks.ts";
import { divergenceWarning, type Recording } from "../../../../engine/timeline/recording.ts";
import { Run } from "../../../../engine/timeline/run.ts";
import type { Player } from "../../../player/player.ts";
import type { DevPage } from "../page.ts";

/** How long a jump works before it lets the page draw and take keys. */
const SLICE_MS = 25;
/** A slider that has stood still for this long is taken to be where it is wanted. */
const REST_MS = 150;

interface Seek {
  target: number;
  thenPlay: boolean;
  /** Whether its picture is already on show. */
  isShown: boolean;
  /** From 0 to 1. */
  progress: number;
  timer?: ReturnType<typeof setTimeout>;
  /** What was asked for meanwhile. */
  queued: (() => void)[];
}

interface JumpOptions {
  thenPlay?: boolean;
  /** Another jump is likely to follow at once. */
  scrubbing?: boolean;
  /** Plays everything up to there with the latest code. */
  fromStart?: boolean;
}

export class Timeline {
  /** Called after every change but a tick. */
  onChange = (): void => {};
  seek?: Seek;
  /** The tick that was last gone to. */
  mark?: number;
  private run!: Run;
  /** For a recording that is too old to be checked. */
  private doubt?: string;

  constructor(private readonly page: DevPage) {
    page.makeConsole = (cartridge, host) => {
      this.endSeek();
      this.mark = this.doubt = undefined;
      if (page.player) page.player.held = false;
      return this.take(Run.live(cartridge, host)).console;
    };
    page.afterMount.push((input) => input && this.open(input));
    page.afterReload.push(() => this.onChange());
  }

  /** A match has a console of its own, which cannot be gone back over. */
  get isInMatch(): boolean {
    return this.player.pilot !== undefined;
  }

  get position(): number {
    return this.seek?.target ?? this.run.position;
  }

  get length(): number {
    return this.run.length;
  }

  get playing(): boolean {
    return this.seek?.thenPlay ?? !this.player.held;
  }

  /** Whether the input is a person's. */
  get isLive(): boolean {
    return this.run.mode === "live";
  }

  get hasRealSaves(): boolean {
    return this.run.hasRealSaves;
  }

  get keepsStates(): boolean {
    return this.run.kept !== undefined;
  }

  get warning(): string | undefined {
    const { differsAt } = this.run.checks;
    if (this.isLive) return undefined;
    return differsAt === undefined ? this.doubt : differenceWarning(differsAt);
  }

  /** The whole run, with any part that is still to be replayed. */
  recording(): Promise<Recording> {
    return new Promise((resolve) => this.afterSeek(() => resolve(this.run.recording())));
  }

  /** Playing on from the end of the recording takes over. */
  setPlaying(playing: boolean): void {
    if (this.seek) this.seek.thenPlay = playing;
    else {
      if (playing) this.takeOverAtEnd();
      this.player.held = !playing;
    }
    this.onChange();
  }

  step(): void {
    // A key that is held through a long wait would pile steps up.
    if (this.seek?.isShown === false) return;
    this.afterSeek(() => {
      if (this.player.console.paused) return;
      this.takeOverAtEnd();
      this.player.held = true;
      this.player.step();
      this.onChange();
    });
  }

  /** Drops the rest of the recording, for a person's input. A paused game stays paused, so that keys can be held first. */
  takeOver(): void {
    this.afterSeek(() => {
      if (this.isLive) return;
      this.run.takeOver();
      // This lets go of the recorded keys, and tells the console about the person's own devices.
      this.player.swap(this.player.console);
      this.player.focus();
      this.onChange();
    });
  }

  goTo(tick: number, { thenPlay = false, scrubbing = false, fromStart = false }: JumpOptions = {}): void {
    const { page, player } = this;
    if (this.length === 0) return;
    const target = clamp(Math.round(tick), 1, this.length);
    const seek: Seek = { target, thenPlay, isShown: false, progress: 0, queued: this.seek?.queued ?? [] };
    clearTimeout(this.seek?.timer);
    this.seek = seek;
    this.mark = target;
    player.held = true;
    this.run.depart();
    page.beginSeek();
    const isAnew = fromStart || !this.run.canReach(target);
    // After a restart with the latest code, the console on show is still the old one.
    seek.isShown = !isAnew && this.run.preview(target) && this.run.console === player.console;
    if (seek.isShown) player.show();
    const work = (): void => this.work(seek, isAnew);
    // Loading new code is slow enough to be put off until the picture is out.
    if (seek.isShown && !scrubbing && this.run.isExact && !this.run.isBehind) work();
    else seek.timer = setTimeout(work, scrubbing ? REST_MS : 0);
    this.onChange();
  }

  private get player(): Player {
    return this.page.player as Player;
  }

  private take(run: Run): Run {
    run.onEnd = () => this.setPlaying(false);
    this.run = run;
    return run;
  }

  private open(recording: Recording): void {
    const { page } = this;
    this.doubt = divergenceWarning(recording);
    this.player.swap(this.take(Run.of(page.workingCartridge(), recording, page.createHost())).console);
  }

  private afterSeek(action: () => void): void {
    if (this.seek) this.seek.queued.push(action);
    else action();
  }

  private takeOverAtEnd(): void {
    if (this.run.position >= this.run.length) this.takeOver();
  }

  private work(seek: Seek, isAnew: boolean): void {
    const run = isAnew ? this.take(this.run.withLatestCode(this.page.createHost())) : this.run;
    const ticks = run.seek(seek.target);
    const slice = (): void => {
      // First, so that the 4 ms by which browsers delay a nested timer pass during the work.
      seek.timer = setTimeout(slice);
      const deadline = performance.now() + SLICE_MS;
      let last = ticks.next();
      for (; !last.done && performance.now() < deadline; last = ticks.next()) seek.progress = last.value;
      if (last.done) this.arrive(seek);
      this.onChange();
    };
    slice();
  }

  private arrive({ queued, thenPlay }: Seek): void {
    this.run.arrive();
    this.endSeek();
    this.player.swap(this.run.console);
    for (const action of queued) action();
    this.setPlaying(thenPlay);
  }

  private endSeek(): void {
    clearTimeout(this.seek?.timer);
    this.seek = undefined;
  }
}
