// What a game and its page say to each other. A value travels as the JSON of a save (see lua/json.ts).
import { MAX_MESSAGE_BYTES } from "../../cartridge/limits.ts";

/** A page has to parse all that a game sends. That is four messages a tick, or a large one every fourth. */
export const MAX_SENT_PER_SECOND = { messages: 240, bytes: 1_000_000 };
/** Messages that wait for the game, in the page or in the console. */
export const MAX_WAITING = 256;

export interface Message {
  name: string;
  json: string;
  /** Online, the seat whose page it is from or for, counted from 0. */
  player?: number;
}

export function inKilobytes(bytes: number): string {
  return `${bytes / 1000} kB`;
}

/** For `encodeJson`. */
export const AS_MESSAGE = {
  noun: "message",
  limit: { bytes: MAX_MESSAGE_BYTES, text: inKilobytes(MAX_MESSAGE_BYTES) },
};
