// What browsers do with a page's storage. None of them can be asked how long it will last, so this goes by which it is.
import type { SaveStorage } from "../../engine/devices/saves/storage.ts";

export interface ListedStorage extends SaveStorage {
  keys?(): string[];
}

/** Even naming `localStorage` throws in a sandboxed or private frame, so it is looked up at each use. */
export const LOCAL_STORAGE: ListedStorage = {
  read: (key) => localStorage.getItem(key) ?? undefined,
  write: (key, text) => localStorage.setItem(key, text),
  keys: () => Object.keys(localStorage),
};

/** Until the browser closes, for a week after the last visit, or until the player clears it. */
export type Lifetime = "session" | "week" | "lasting";

/** Safari, and every browser on an iPhone. */
function isWebKit(): boolean {
  return navigator.vendor.startsWith("Apple");
}

/** Without the list of public suffixes, two sites under one such as github.io pass for the same. */
function siteOf(origin: string): string {
  return origin
    .replace(/^.*\/\/|:\d+$/g, "")
    .split(".")
    .slice(-2)
    .join(".");
}

export function storageLifetime(): Lifetime {
  if (!isWebKit()) return "lasting";
  const topOrigin = [...(location.ancestorOrigins ?? [])].at(-1);
  if (topOrigin !== undefined && siteOf(topOrigin) !== siteOf(location.origin)) return "session";
  // An app on the home screen is spared.
  return (navigator as { standalone?: boolean }).standalone ? "lasting" : "week";
}

/** Gives whether the browser will now keep storage for good. Chromium and WebKit decide by themselves; Firefox would ask the player. */
export async function askToPersist(): Promise<boolean> {
  if (!isWebKit() && !navigator.vendor.startsWith("Google")) return false;
  try {
    return await navigator.storage.persist();
  } catch {
    // Plain http has no such call, and a sandboxed frame refuses it.
    return false;
  }
}
