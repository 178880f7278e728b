import type { StartDate } from "../cartridge/start-date.ts";
import type { InputEvent } from "../devices/input/events.ts";
import type { Tier } from "../lua/lua.ts";

export const RECORDING_FORMAT = "mote-recording";
/** Recordings are users' files: raise this when an older one would no longer play the same, and keep reading those. */
export const RECORDING_VERSION = 2;

/** `frame` is the first tick that sees the event, from 1. */
export type RecordedEvent = InputEvent & { frame: number };

/** Files by their paths, as the cartridge holds them. */
export interface EarlierFiles {
  sources: Record<string, string>;
  data: Record<string, string>;
}

/** All that a run depends on besides its cartridge. Its file is this, as JSON. */
export interface Recording {
  format: typeof RECORDING_FORMAT;
  version: typeof RECORDING_VERSION;
  seed: number;
  /** A recording that has none plays at the fixed date of a headless run. */
  startDate?: StartDate;
  tier: Tier;
  /** What `net.available()` gave. */
  canGoOnline?: boolean;
  ticks: number;
  /** The saves that the game read, as they stood before it ran. */
  saves: Record<string, string>;
  /** What another tab stored meanwhile, each with the tick that first read it. */
  changedSaves?: { frame: number; key: string; text: string }[];
  /** Which of the game's writes, counted from 0, found storage blocked or full. */
  failedWrites: number[];
  /** The ticks after which a save was loaded. */
  reloads: number[];
  /** For each of `reloads`, what it replaced. Without them, the game as it is now is played from the start. */
  earlier?: EarlierFiles[];
  /** What the run showed (see checks.ts). */
  checks?: number[];
  /** In the order of their frames. */
  input: RecordedEvent[];
  /** For each call of `_draw(alpha)`, the tick that it followed and its alpha. */
  draws: { frames: number[]; alphas: number[] };
}

export function emptyRecording(seed: number, tier: Tier): Recording {
  const played = { ticks: 0, saves: {}, failedWrites: [], reloads: [], input: [], draws: { frames: [], alphas: [] } };
  return { format: RECORDING_FORMAT, version: RECORDING_VERSION, seed, tier, ...played };
}

/** Whether it needs a `MatchReplay`. The interpreter can only draw as it does offline. */
export function isOfMatch({ input, tier }: Recording): boolean {
  return tier === "compiled" && input.some(({ type }) => type === "room");
}

/** A sentence for whoever plays the recording, if it may not show what was played and has no checks to tell by. */
export function divergenceWarning({ reloads, input, checks }: Recording): string | undefined {
  if (checks) return undefined;
  if (reloads.length === 0 && input[0]?.type === "oldRules") {
    return "The recording is from Mote 0.1, in which pairs went through a table with a metatable in another order, so the replay may differ from what was played.";
  }
  if (reloads.length === 0) return undefined;
  return `The game was reloaded after tick ${reloads[0]} of the recording, so the replay may differ from what was played.`;
}
