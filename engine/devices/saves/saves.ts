import type { SaveStorage } from "./storage.ts";

/** A game's saves. When storage is blocked or full, they are kept in memory for as long as the game runs. */
export class Saves {
  private readonly unstored = new Map<string, string>();
  private warned = false;

  constructor(
    private readonly storage: SaveStorage,
    private readonly warn: (line: string) => void,
  ) {}

  read(key: string): string | undefined {
    try {
      return this.unstored.get(key) ?? this.storage.read(key);
    } catch {
      this.warnOnce();
      return undefined;
    }
  }

  write(key: string, text: string): void {
    try {
      this.storage.write(key, text);
      this.unstored.delete(key);
    } catch {
      this.unstored.set(key, text);
      this.warnOnce();
    }
  }

  /** Whether the last write of this key, or of every key, reached storage. */
  isStored(key?: string): boolean {
    return key === undefined ? this.unstored.size === 0 : !this.unstored.has(key);
  }

  private warnOnce(): void {
    if (!this.warned) this.warn("Storage is blocked or full, so new saves will last only until the game is closed.");
    this.warned = true;
  }
}
