import type { RunObserver } from "../console/host.ts";
import type { InputEvent } from "../devices/input/events.ts";
import type { SaveStorage } from "../devices/saves/storage.ts";
import type { Tier } from "../lua/lua.ts";
import { emptyRecording, type Recording } from "./recording.ts";

/** Records a run. Give it to a console as both the `recorder` and the `storage` of its host. */
export class Recorder implements RunObserver, SaveStorage {
  private readonly played = emptyRecording(0, "compiled");
  /** Each save as the game last saw it. */
  private readonly known = new Map<string, string | undefined>();
  /** Those that it has seen in this tick. They are not read again, so that another tab's write falls between ticks. */
  private readonly current = new Set<string>();
  private writes = 0;

  constructor(private readonly storage: SaveStorage) {}

  /** A copy of the run so far. It takes the seed, the date and the tier from the console that was recorded. */
  recording({ seed, startDate, lua }: Pick<Recording, "seed" | "startDate"> & { lua: { tier: Tier } }): Recording {
    const { saves, failedWrites, reloads, input, draws } = this.played;
    return {
      ...this.played,
      seed,
      startDate,
      tier: lua.tier,
      saves: { ...saves },
      changedSaves: this.played.changedSaves?.slice(),
      failedWrites: [...failedWrites],
      reloads: [...reloads],
      input: [...input],
      draws: { frames: [...draws.frames], alphas: [...draws.alphas] },
    };
  }

  tick(events: readonly InputEvent[]): void {
    const frame = ++this.played.ticks;
    if (this.current.size > 0) this.current.clear();
    for (const event of events) this.played.input.push({ ...JSON.parse(JSON.stringify(event)), frame });
  }

  draw(alpha: number): void {
    this.played.draws.frames.push(this.played.ticks);
    this.played.draws.alphas.push(alpha);
  }

  reload(): void {
    const { reloads, ticks } = this.played;
    if (ticks > 0 && reloads.at(-1) !== ticks) reloads.push(ticks);
  }

  /** A save as it stood before the run, whether or not the run has read it. */
  startingSave(key: string): string | undefined {
    return this.known.has(key) ? this.played.saves[key] : this.storage.read(key);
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
