// One game's way to the browser's storage. It outlives the game's consoles, and sees to it that nothing is lost unsaid.
import type { Manifest } from "../../engine/cartridge/cartridge.ts";
import { FLEETING_KEY, type SaveStorage, saveKey } from "../../engine/devices/saves/storage.ts";
import { askToPersist, type Lifetime, type ListedStorage, LOCAL_STORAGE, storageLifetime } from "./browser.ts";

const DAMAGED_PREFIX = "mote:damaged:";
/** After an id, it notes that a game of that id has saved here. */
const PRESENCE_SUFFIX = ":saves";

/** Something that the player should hear of. */
export type Trouble = "unstored" | "fleeting" | "damaged";

export interface StorageContext {
  manifest(): Manifest;
  warn(line: string): void;
  troubled(trouble: Trouble): void;
}

export function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export class GameStorage implements SaveStorage {
  lifetime: Lifetime;
  /** Whether the game has asked for a save, or made one. */
  used = false;
  /** What storage refused. It lasts as long as the page, and can still be downloaded. */
  readonly unstored = new Map<string, string>();
  /** The text last seen under each key, which need not be checked again. */
  private readonly checked = new Map<string, string>();
  private hasSaved = false;

  constructor(
    private readonly context: StorageContext,
    private readonly storage: ListedStorage = LOCAL_STORAGE,
  ) {
    this.lifetime = storage === LOCAL_STORAGE ? storageLifetime() : "lasting";
  }

  read(key: string): string | undefined {
    if (key === FLEETING_KEY) return this.lifetime === "session" ? "true" : undefined;
    this.used ||= this.isSave(key);
    const text = this.unstored.get(key) ?? this.storage.read(key);
    try {
      this.keepIfDamaged(key, text);
    } catch {
      // Storage is full. The next write tries again, and fails rather than destroy it.
    }
    return text;
  }

  write(key: string, text: string): void {
    const isSave = this.isSave(key);
    this.used ||= isSave;
    try {
      this.keepIfDamaged(key, this.storage.read(key));
      this.storage.write(key, text);
    } catch (thrown) {
      this.unstored.set(key, text);
      if (isSave) this.context.troubled("unstored");
      throw thrown;
    }
    this.checked.set(key, text);
    this.unstored.delete(key);
    if (isSave && !this.hasSaved) this.firstSaved();
  }

  /** Every whole save that the game can read, by name. */
  saves(): Map<string, string> {
    const { id, formerId } = this.context.manifest();
    const keys = [...this.storedKeys(), ...this.unstored.keys()];
    // The keys of the game "cave-run" start as those of "cave" do.
    const others = keys
      .filter((key) => key.endsWith(PRESENCE_SUFFIX))
      .map((key) => saveKey(key.slice(0, -PRESENCE_SUFFIX.length), ""));
    const saves = new Map<string, string>();
    for (const owner of formerId === undefined ? [id] : [formerId, id]) {
      const prefix = saveKey(owner, "");
      const longer = others.filter((other) => other.length > prefix.length);
      for (const key of keys) {
        if (!key.startsWith(prefix) || longer.some((other) => key.startsWith(other)) || /:(saves|settings)$/.test(key))
          continue;
        const text = this.unstored.get(key) ?? this.storage.read(key);
        if (text !== undefined && isJson(text)) saves.set(key.slice(prefix.length), text);
      }
    }
    return saves;
  }

  private isSave(key: string): boolean {
    return key.startsWith(saveKey(this.context.manifest().id, ""));
  }

  private storedKeys(): string[] {
    try {
      return this.storage.keys?.() ?? [];
    } catch {
      return [];
    }
  }

  private keepIfDamaged(key: string, text: string | undefined): void {
    if (text === undefined || this.checked.get(key) === text) return;
    if (!isJson(text)) {
      let aside = DAMAGED_PREFIX + key;
      for (let copy = 2; (this.storage.read(aside) ?? text) !== text; copy++) aside = `${DAMAGED_PREFIX}${key}:${copy}`;
      this.storage.write(aside, text);
      this.context.warn(`What was stored under "${key}" is damaged. It has been kept aside, under "${aside}".`);
      if (this.isSave(key)) this.context.troubled("damaged");
    }
    this.checked.set(key, text);
  }

  private firstSaved(): void {
    this.hasSaved = true;
    try {
      this.storage.write(this.context.manifest().id + PRESENCE_SUFFIX, "1");
    } catch {
      // The save itself is stored.
    }
    if (this.lifetime === "session") this.context.troubled("fleeting");
    if (this.storage !== LOCAL_STORAGE) return;
    askToPersist().then((granted) => {
      if (granted && this.lifetime === "week") this.lifetime = "lasting";
    });
  }
}
