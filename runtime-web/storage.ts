import type { SaveStorage } from "../engine/saves/storage.ts";

/** Even naming `localStorage` throws in a sandboxed or private frame, so it is looked up at each use. */
export const LOCAL_STORAGE: SaveStorage = {
  read: (key) => localStorage.getItem(key) ?? undefined,
  write: (key, text) => localStorage.setItem(key, text),
};
