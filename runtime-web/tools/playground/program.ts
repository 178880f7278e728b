// A program is what the editor holds. One that comes from a link or an example is only visited: nothing of it is
// stored, and its saves are in memory. Its first edit makes it a new draft, so opening one never replaces anything.
// Each draft has saves of its own, under keys that no other draft or game can name.
import { MemoryStorage, type SaveStorage } from "../../../engine/devices/saves/storage.ts";

const SAVE_KEY = "mote-playground:save:";
const ID_BYTES = 8;
const LONGEST_NAME = 40;

function newId(): string {
  return [...crypto.getRandomValues(new Uint8Array(ID_BYTES))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}

export class Program implements SaveStorage {
  /** Whether it has edits that the browser would not store. */
  unstored = false;
  private readonly visitSaves = new MemoryStorage();

  constructor(
    public code: string,
    readonly id = newId(),
    public edited?: number,
  ) {}

  get isDraft(): boolean {
    return this.edited !== undefined;
  }

  /** The comment on its first line. */
  get name(): string {
    const comment = /^\s*--+[ \t]*(.*)/.exec(this.code)?.[1] ?? "";
    return [...comment].slice(0, LONGEST_NAME).join("").trim() || "Untitled";
  }

  get savePrefix(): string {
    return `${SAVE_KEY}${this.id}:`;
  }

  read(key: string): string | undefined {
    return (this.isDraft ? localStorage.getItem(this.savePrefix + key) : null) ?? this.visitSaves.read(key);
  }

  write(key: string, text: string): void {
    if (this.isDraft) localStorage.setItem(this.savePrefix + key, text);
    else this.visitSaves.write(key, text);
  }
}
