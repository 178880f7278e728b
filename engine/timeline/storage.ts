// The saves of a run that is played again. They live in memory, so that a replay changes nothing real.
import { MemoryStorage } from "../devices/saves/storage.ts";
import * as saved from "../lua/schema.ts";
import type { Recorder } from "./recorder.ts";
import type { Recording } from "./recording.ts";

/** Refuses the writes that were refused when the recording was made. */
export class RecordedStorage extends MemoryStorage {
  protected refused: ReadonlySet<number>;

  constructor({ saves, failedWrites }: Recording) {
    super(saves);
    this.refused = new Set(failedWrites);
  }

  override write(key: string, text: string): void {
    if (this.refused.has(this.writes)) {
      this.writes++;
      throw new Error("Storage was blocked or full in the recording.");
    }
    super.write(key, text);
  }
}

export const RUN_STORAGE = saved.fields<MemoryStorage>(
  { entries: saved.map(saved.fixed, saved.fixed), writes: saved.fixed },
  { partial: true },
);

/** The real saves until the first rewind, with a copy in memory for kept states to hold. */
export class RunStorage extends RecordedStorage {
  constructor(
    private readonly recorder: Recorder,
    public isReal: boolean,
  ) {
    super(recorder.played);
  }

  /** Goes on in memory, with the refusals that the recording now has. */
  followRecording(): void {
    this.isReal = false;
    this.refused = new Set(this.recorder.played.failedWrites);
  }

  override read(key: string): string | undefined {
    // A run that goes another way may read a save that the first never did.
    if (!this.isReal) return super.read(key) ?? this.recorder.startingSave(key);
    const text = this.recorder.read(key);
    if (text !== undefined) this.entries.set(key, text);
    return text;
  }

  override write(key: string, text: string): void {
    if (!this.isReal) {
      super.write(key, text);
      return;
    }
    this.writes++;
    this.recorder.write(key, text);
    this.entries.set(key, text);
  }
}
