import * as saved from "../../lua/schema.ts";
import type { Context } from "../device.ts";
import { warningOnce } from "../warn-once.ts";
import { FLEETING_KEY, type SaveStorage, saveKey } from "./storage.ts";

/** A game's saves, by name. When storage is blocked or full, they are kept in memory for as long as the game runs. */
export class Saves {
  private readonly unstored = new Map<string, string>();
  readonly warnOnce: (line: string) => void;

  constructor(
    private readonly storage: SaveStorage,
    private readonly context: Context,
  ) {
    this.warnOnce = warningOnce(context);
  }

  read(name: string): string | undefined {
    const { id, formerId } = this.context.cartridge.manifest;
    const text = this.unstored.get(name) ?? this.readKey(saveKey(id, name));
    // A save under the former id is never written, since another game may have had that id too.
    return text ?? (formerId === undefined ? undefined : this.readKey(saveKey(formerId, name)));
  }

  write(name: string, text: string): void {
    try {
      this.storage.write(saveKey(this.context.cartridge.manifest.id, name), text);
      this.unstored.delete(name);
    } catch {
      this.unstored.set(name, text);
      this.warnOfStorage();
    }
  }

  /** Whether the last write of this name, or of every name, reached storage that lasts. */
  isStored(name?: string): boolean {
    const isWritten = name === undefined ? this.unstored.size === 0 : !this.unstored.has(name);
    return isWritten && this.readKey(FLEETING_KEY) === undefined;
  }

  private readKey(key: string): string | undefined {
    try {
      return this.storage.read(key);
    } catch {
      this.warnOfStorage();
      return undefined;
    }
  }

  private warnOfStorage(): void {
    this.warnOnce("Storage is blocked or full, so new saves will last only until the game is closed.");
  }
}

export const SAVES = saved.fields<Saves>({
  unstored: saved.map(saved.text, saved.text),
  warnOnce: saved.fixed,
  storage: saved.fixed,
  context: saved.fixed,
});
