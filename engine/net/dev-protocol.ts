// What `mote run` and its page say to each other. On the socket, a binary message from the server holds the fields of
// the cartridge that have changed (all of them, on connecting), and every other message is JSON.
import type { ErrorReport } from "../lua/errors.ts";
import type { Tier } from "../lua/lua.ts";

export const SOCKET_PATH = "/live";
/** Gives the recording that `--input` named, as JSON. */
export const INPUT_PATH = "/input.json";
/** Under `--players`, the page of one screen. The front page holds one in a frame for each player. */
export const PLAYER_PAGE = "player.html";
/** The part of the debugger that a page loads when the panel opens. */
export const SOURCE_VIEW_SCRIPT = "debugger-source.js";

/** The flags of `mote run` that concern the page. */
export interface RunSettings {
  tier?: Tier;
  seed?: number;
  timeoutSeconds?: number;
  /** A digest of the recording to play, if there is one. */
  input?: string;
}

/** Follows each change to the game's folder. */
export interface Status {
  /** `folder` is a digest, and `pageScript` counts changes to the game's own. A page that finds any of this changed starts afresh. */
  run: RunSettings & { folder: string; pageScript?: number };
  /** Why the folder cannot be packed. */
  problem?: string;
  warnings: string[];
  /** Whether the running game should take the cartridge now, or only at its next reload or restart. */
  reload: boolean;
}

export type PageMessage =
  { kind: "log" | "warn"; line: string } | { kind: "error"; report: ErrorReport } | { kind: "restart" };

/** What a page can add to the game's folder, by a POST to `/files/<kind>`. Each gets the first free number. */
export const NEW_FILES = { screenshot: ".png", video: ".gif", sfx: ".wav", recording: ".json" } as const;

/** The body of a POST to `/files/sound`, as JSON. `base` is the bank that the game's edits began from, if it had one. */
export interface SoundUpload {
  text: string;
  base?: string;
}

/** "sound" replaces the game's sound file. The answer to either is the file's name, or why it was not written. */
export type FileKind = keyof typeof NEW_FILES | "sound";
