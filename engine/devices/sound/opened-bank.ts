import type { Bank } from "../../cartridge/sound/bank.ts";

/** What `mote sfx` hands to its page. */
export interface OpenedBank {
  /** Absolute. */
  path: string;
  name: string;
  /** Names the file's contents. A save quotes it, so that it cannot overwrite what something else has written since. */
  revision: string;
  bank: Bank;
}

/** The status of a save that was refused for that reason. Its body is the file's revision now. */
export const CONFLICT = 409;
