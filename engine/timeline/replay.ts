// Plays a recording on a console of its own, whose saves live in memory. There are no snapshots: to rewind, make a new
// `Replay` with the current cartridge and `seek`. To play on by hand from there, drive `console` directly.
import type { Cartridge } from "../cartridge/cartridge.ts";
import type { ConsoleHost } from "../console/host.ts";
import { MemoryStorage } from "../devices/saves/storage.ts";
import * as saved from "../lua/schema.ts";
import { OutputGate } from "./output-gate.ts";
import { PilotedConsole } from "./piloted-console.ts";
import { Recorder } from "./recorder.ts";
import type { Recording } from "./recording.ts";

/** The rest comes from the recording. */
export type ReplayHost = Omit<ConsoleHost, "seed" | "startDate" | "tier" | "storage" | "recorder">;

export interface ReplayOptions {
  /** Whether to record this run in turn. */
  records?: boolean;
  /** Gives a save that the recorded run never read, for a run that goes another way. */
  otherSaves?(key: string): string | undefined;
}

/** Refuses the writes that were refused when the recording was made. */
class RecordedStorage extends MemoryStorage {
  private readonly refused: Set<number>;

  constructor(
    { saves, failedWrites }: Recording,
    private readonly otherSaves: ReplayOptions["otherSaves"],
  ) {
    super(saves);
    this.refused = new Set(failedWrites);
  }

  override read(key: string): string | undefined {
    return super.read(key) ?? this.otherSaves?.(key);
  }

  override write(key: string, text: string): void {
    if (this.refused.has(this.writes)) {
      this.writes++;
      throw new Error("Storage was blocked or full in the recording.");
    }
    super.write(key, text);
  }
}

const PLACE = saved.fields<object>({ frame: saved.fixed, nextEvent: saved.fixed, nextDraw: saved.fixed });

export class Replay {
  readonly console: PilotedConsole;
  /** Records this run in turn, if `records` was asked for. */
  readonly recorder?: Recorder;
  /** How many ticks have been played. */
  frame = 0;
  readonly storage: RecordedStorage;
  private readonly gate: OutputGate;
  private nextEvent = 0;
  private nextDraw = 0;

  constructor(
    cartridge: Cartridge,
    readonly recording: Recording,
    host: ReplayHost,
    { records, otherSaves }: ReplayOptions = {},
  ) {
    const { seed, startDate, tier } = recording;
    const storage = new RecordedStorage(recording, otherSaves);
    const recorder = records ? new Recorder(storage) : undefined;
    this.storage = storage;
    this.recorder = recorder;
    this.gate = new OutputGate(host);
    this.console = new PilotedConsole(cartridge, {
      ...this.gate.host,
      seed,
      startDate,
      tier,
      storage: recorder ?? storage,
      recorder,
    });
  }

  get finished(): boolean {
    return this.frame >= this.recording.ticks;
  }

  /** Its place in the recording, for `States`. */
  get state(): saved.State {
    return { replay: [this, PLACE] };
  }

  /** Goes on from the tick of a state that was loaded into the console. */
  followConsole(): void {
    const { input, draws } = this.recording;
    this.frame = this.console.ticks;
    this.nextEvent = input.findLastIndex(({ frame }) => frame <= this.frame) + 1;
    this.nextDraw = draws.frames.findLastIndex((frame) => frame <= this.frame) + 1;
    this.console.resumeOutput();
  }

  /** Plays one tick and the draws that followed it. Past the end, it plays on with no input. */
  step(): void {
    const { console, recording } = this;
    // The debugger may have held the last tick back from its draws.
    this.playDraws();
    if (console.paused) return;
    this.frame++;
    for (const { frame, key, text } of recording.changedSaves ?? [])
      if (frame === this.frame) this.storage.entries.set(key, text);
    while (recording.input[this.nextEvent]?.frame <= this.frame) console.direct.send(recording.input[this.nextEvent++]);
    console.direct.tick();
    if (this.frame > recording.ticks || recording.draws.frames.length === 0) console.direct.draw(1);
    else this.playDraws();
  }

  /**
   * Plays up to a tick with no sound, log or rumble. It yields the share that is done after each tick, so that a page
   * can show progress and stay alive, and ends early if the debugger pauses.
   */
  *seek(frame: number): Generator<number, void, void> {
    const first = this.frame;
    this.gate.close();
    try {
      while (this.frame < frame && !this.console.paused) {
        this.step();
        yield (this.frame - first) / (frame - first);
      }
    } finally {
      this.gate.open();
    }
  }

  private playDraws(): void {
    const { frames, alphas } = this.recording.draws;
    while (!this.console.paused && frames[this.nextDraw] <= this.frame)
      this.console.direct.draw(alphas[this.nextDraw++]);
  }
}
