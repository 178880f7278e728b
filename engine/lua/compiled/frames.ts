// A generator cannot be copied or looked into. So on an `inspectable` machine, a frame that waits leaves a record of
// where it is and what it holds. A record never changes, and a frame can be made from it any number of times.
import type { Core, FrameRecord, HeapFrame } from "./convention.ts";

/** What a variable may hold. Generated code relies on this, so bytes from outside are checked against it. */
export type Holds =
  | "value"
  | "number"
  | "string"
  | "object"
  | "function"
  /** A whole number from 0. */
  | "count"
  /** Whether a loop's turns count for the watchdog. It is not written, and in a loaded frame they always do. */
  | "watched"
  /** Nil or a boolean. */
  | "other"
  /** An array of values, which never changes. */
  | "values"
  /** The same, or undefined, for the keys that a `pairs` loop has yet to visit. They keep nothing alive. */
  | "keys";

/** One variable in a record. */
export interface Slot {
  /** Its name in the generated code. */
  code: string;
  holds: Holds;
  /** A flag in the same record. Unless that is true, the slot may hold any value. */
  when?: string;
  /** The local or upvalue that it stands for. If that is boxed, the record has the box. */
  variable?: { name: string; boxed: boolean; captured: boolean; assigned: boolean };
}

/** A place where a frame can wait. */
export interface WaitSite {
  slots: readonly Slot[];
  /** Makes a frame that is about to wait there. */
  start(core: Core, record: FrameRecord): HeapFrame;
}

/** A Lua function's `Routine`, or one of the engine's own generators. */
export interface FrameSource {
  waitSite(key: number): WaitSite | undefined;
}

/** A record is its source, its site's key, and then a value for each slot. */
export const FIRST_SLOT = 2;

export function siteOf([source, key]: FrameRecord): WaitSite {
  return (source as FrameSource).waitSite(key as number) as WaitSite;
}

export function revive(core: Core, record: FrameRecord): { frame: HeapFrame; place: unknown } {
  const frame = siteOf(record).start(core, record);
  return { frame, place: frame.next().value };
}

/** The source of a hand-written generator that waits once, at site 0. */
export function engineFrame(holds: readonly Holds[], start: WaitSite["start"]): FrameSource {
  const site = { slots: holds.map((each, at) => ({ code: `${at}`, holds: each })), start };
  return { waitSite: (key) => (key === 0 ? site : undefined) };
}
