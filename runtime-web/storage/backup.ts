// The file in which a player keeps a game's saves. It is the player's, so every later version must read it.
import type { Manifest } from "../../engine/cartridge/cartridge.ts";
import { MAX_SAVE_BYTES } from "../../engine/cartridge/limits.ts";
import { isJson } from "./game-storage.ts";

const FORMAT = "mote-saves";
const VERSION = 1;
/** Several times what browsers store for a whole site. */
export const MAX_BACKUP_BYTES = 16 * MAX_SAVE_BYTES;
export const NOT_A_BACKUP = "That is not a file of saves, or it is damaged.";

export function writeBackup({ name, id }: Manifest, saves: Map<string, string>): string {
  return JSON.stringify(
    { format: FORMAT, version: VERSION, game: name, id, saves: Object.fromEntries(saves) },
    null,
    2,
  );
}

/** The saves by name, or a sentence that says why the file will not do. */
export function readBackup(text: string, manifest: Manifest): Map<string, string> | string {
  const { format, version, id, saves } = (isJson(text) && JSON.parse(text)) || {};
  if (format !== FORMAT || typeof id !== "string") return NOT_A_BACKUP;
  if (version > VERSION) return "Those saves are from a later version of this game.";
  if (id !== manifest.id && id !== manifest.formerId) return "Those saves are another game's.";
  const entries = typeof saves === "object" && saves ? Object.entries(saves) : [];
  const isWhole = entries.length > 0 && entries.every(([, save]) => typeof save === "string" && isJson(save));
  return isWhole ? new Map(entries as [string, string][]) : NOT_A_BACKUP;
}
