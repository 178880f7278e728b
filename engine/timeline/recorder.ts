import type { RunObserver } from "../console/host.ts";
import type { InputEvent } from "../devices/input/events.ts";
import type { SaveStorage } from "../devices/saves/storage.ts";
import type { Tier } from "../lua/lua.ts";
import { checksBefore } from "./checks.ts";
import { emptyRecording, type Recording } from "./recording.ts";

/** Records a run. Give it to a console as both the `recorder` and the `storage` of its host. */
export class Recorder implements RunObserver, SaveStorage {
  /** Each save as the game last saw it. */
  private readonly known = new Map<string, string | undefined>();
  /** Those that it has seen in this tick. They are not read again, so that another tab's write falls between ticks. */
  private readonly current = new Set<string>();
  private writes = 0;

  /** `played` is added to as the run goes. */
  constructor(
    private readonly storage: SaveStorage,
    readonly played: Recording = emptyRecording(0, "compiled"),
  ) {}

  /** A copy of the run so far. It takes the seed, the date and the tier from the console that was recorded. */
  recording({ seed, startDate, lua }: Pick<Recording, "seed" | "startDate"> & { lua: { tier: Tier } }): Recording {
    const { saves, failedWrites, input, draws } = this.played;
    return {
      ...this.played,
      seed,
      startDate,
      tier: lua.tier,
      saves: { ...saves },
      changedSaves: this.played.changedSaves?.slice(),
      failedWrites: [...failedWrites],
      input: [...input],
      draws: { frames: [...draws.frames], alphas: [...draws.alphas] },
    };
  }

  tick(events: readonly InputEvent[]): void {
    const frame = ++this.played.ticks;
    if (this.current.size > 0) this.current.clear();
    for (const event of events) this.played.input.push({ ...JSON.parse(JSON.stringify(event)), frame });
  }

  draw(alpha: number, frame = this.played.ticks): void {
    this.played.draws.frames.push(frame);
    this.played.draws.alphas.push(alpha);
  }

  /** Keeps only so many of the run's ticks, events, draws and writes. */
  cut(ticks: number, events: number, draws: number, writes: number): void {
    const { played } = this;
    const { frames, alphas } = played.draws;
    // A recording with no draws is drawn once a tick, which has to be spelled out before any are added.
    if (frames.length === 0) for (let frame = 1; frame <= ticks; frame++) this.draw(1, frame);
    else frames.length = alphas.length = draws;
    played.ticks = ticks;
    played.input.length = events;
    played.changedSaves = played.changedSaves?.filter(({ frame }) => frame <= ticks);
    played.failedWrites = played.failedWrites.filter((index) => index < writes);
    played.checks?.splice(checksBefore(ticks));
  }

  /** A save as it stood before the run. If the run had not read it, the recording now has it too. */
  startingSave(key: string): string | undefined {
    const { known, played } = this;
    if (!known.has(key)) {
      const text = this.storage.read(key);
      known.set(key, text);
      if (text !== undefined) played.saves[key] = text;
    }
    return played.saves[key];
  }

  read(key: string): string | undefined {
    const { known, played } = this;
    if (this.current.has(key)) return known.get(key);
    const text = this.storage.read(key) ?? known.get(key);
    if (text !== undefined && text !== known.get(key)) {
      if (known.has(key)) played.changedSaves = [...(played.changedSaves ?? []), { frame: played.ticks, key, text }];
      else played.saves[key] = text;
    }
    this.current.add(key);
    known.set(key, text);
    return text;
  }

  write(key: string, text: string): void {
    const index = this.writes++;
    try {
      this.storage.write(key, text);
    } catch (thrown) {
      this.played.failedWrites.push(index);
      throw thrown;
    }
    this.current.add(key);
    this.known.set(key, text);
  }
}
