// Plays a recording from its start, on a console of its own whose saves live in memory. `Run` adds going back.
import type { Cartridge } from "../cartridge/cartridge.ts";
import type { ConsoleHost } from "../console/host.ts";
import * as saved from "../lua/schema.ts";
import { CHECKS, Checks, differenceWarning } from "./checks.ts";
import { type Versions, versionsOf } from "./edits.ts";
import { PilotedConsole } from "./piloted-console.ts";
import type { Recording } from "./recording.ts";
import { RecordedStorage } from "./storage.ts";

/** The rest comes from the recording. It needs a `codeSwapper` if the recording has `earlier` versions. */
export type ReplayHost = Omit<ConsoleHost, "seed" | "startDate" | "tier" | "storage" | "recorder">;

export interface ReplayOptions {
  storage?: RecordedStorage;
  /** By default, the host is warned of the first difference. */
  checks?: Checks;
}

const PLACE = saved.fields<object>(
  { frame: saved.fixed, nextEvent: saved.fixed, nextDraw: saved.fixed, nextEdit: saved.fixed },
  { partial: true },
);

export class Replay {
  readonly console: PilotedConsole;
  readonly storage: RecordedStorage;
  readonly versions: Versions;
  /** How many ticks have been played, and how many of each list's entries. */
  frame = 0;
  nextEvent = 0;
  nextDraw = 0;
  nextEdit = 0;
  private readonly checks?: Checks;

  /** `cartridge` is the game as it is now, with which the recording ends. */
  constructor(
    cartridge: Cartridge,
    readonly recording: Recording,
    host: ReplayHost,
    { storage = new RecordedStorage(recording), checks }: ReplayOptions = {},
  ) {
    const { seed, startDate, tier, canGoOnline = host.canGoOnline } = recording;
    this.storage = storage;
    this.versions = versionsOf(recording, cartridge);
    this.checks =
      checks ?? (recording.checks && new Checks(recording.checks, false, (tick) => host.warn(differenceWarning(tick))));
    const log = (line: string): void => {
      if (this.console.phase !== "rerun") this.checks?.hear(line);
      host.log(line);
    };
    this.console = new PilotedConsole(this.versions.first, {
      ...host,
      log,
      seed,
      startDate,
      tier,
      canGoOnline,
      storage,
    });
  }

  get finished(): boolean {
    return this.frame >= this.recording.ticks;
  }

  /** Its place in the recording, for `States`. */
  get state(): saved.State {
    return { replay: [this, PLACE], ...(this.checks && { checks: [this.checks, CHECKS] }) };
  }

  /** Goes on from the tick of a state that was loaded into the console. */
  followConsole(): void {
    const { input, draws } = this.recording;
    this.frame = this.console.ticks;
    this.nextEvent = input.findLastIndex(({ frame }) => frame <= this.frame) + 1;
    this.nextDraw = draws.frames.findLastIndex((frame) => frame <= this.frame) + 1;
    this.checks?.missLines();
    this.console.resumeOutput();
  }

  /** Plays one tick and the draws that followed it. Past the end, it plays on with no input. */
  step(): void {
    const { console, recording } = this;
    // The debugger may have held the last tick back from its draws.
    this.playDraws();
    if (console.paused) return;
    this.playEdits();
    this.checks?.check(this.frame, console.graphics.screen.pixels);
    this.playTick();
    if (this.frame > recording.ticks || recording.draws.frames.length === 0) this.draw(1);
    else this.playDraws();
  }

  /** Plays one tick and at most one `_draw(alpha)`, so the game may end up otherwise than it was played. */
  skim(draws: boolean): void {
    this.playEdits();
    this.playTick();
    const { frames, alphas } = this.recording.draws;
    while (frames[this.nextDraw] <= this.frame) this.nextDraw++;
    if (draws) this.draw(alphas[this.nextDraw - 1] ?? 1);
  }

  /** Those of the last tick's draws that have yet to be played. */
  playDraws(): void {
    const { frames, alphas } = this.recording.draws;
    while (!this.console.paused && frames[this.nextDraw] <= this.frame) this.draw(alphas[this.nextDraw++]);
  }

  protected draw(alpha: number): void {
    this.console.direct.draw(alpha);
  }

  private playEdits(): void {
    const { edits } = this.versions;
    while (edits[this.nextEdit]?.tick <= this.frame) this.console.direct.reload(edits[this.nextEdit++].cartridge);
  }

  private playTick(): void {
    const { console, recording } = this;
    this.frame++;
    for (const { frame, key, text } of recording.changedSaves ?? [])
      if (frame === this.frame) this.storage.entries.set(key, text);
    while (recording.input[this.nextEvent]?.frame <= this.frame) console.direct.send(recording.input[this.nextEvent++]);
    console.direct.tick();
  }
}
