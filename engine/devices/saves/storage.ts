/** Where saves last, such as `localStorage`. Either call may throw: the console then keeps the save in memory. */
export interface SaveStorage {
  read(key: string): string | undefined;
  /** Stores all of the text at once, or leaves the earlier text whole. */
  write(key: string, text: string): void;
}

export class MemoryStorage implements SaveStorage {
  readonly entries: Map<string, string>;

  constructor(entries: Record<string, string> = {}) {
    this.entries = new Map(Object.entries(entries));
  }

  read(key: string): string | undefined {
    return this.entries.get(key);
  }

  write(key: string, text: string): void {
    this.entries.set(key, text);
  }
}
