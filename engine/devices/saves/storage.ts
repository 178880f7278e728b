/** Where saves last, such as `localStorage`. Either call may throw: the console then keeps the save in memory. */
export interface SaveStorage {
  read(key: string): string | undefined;
  /** Stores all of the text at once, or leaves the earlier text whole. */
  write(key: string, text: string): void;
}

/**
 * A host whose storage is known to be forgotten when the browser closes answers for this key. Being read like a save,
 * that fact is recorded and replayed like one.
 */
export const FLEETING_KEY = "mote:fleeting";

/** As in Tiny. */
export function saveKey(gameId: string, name: string): string {
  return `${gameId}-${name}`;
}

export class MemoryStorage implements SaveStorage {
  readonly entries: Map<string, string>;
  /** How many have been asked for. */
  writes = 0;

  constructor(entries: Record<string, string> = {}) {
    this.entries = new Map(Object.entries(entries));
  }

  read(key: string): string | undefined {
    return this.entries.get(key);
  }

  write(key: string, text: string): void {
    this.writes++;
    this.entries.set(key, text);
  }
}
