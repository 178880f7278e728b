// Plays a packed game as a screen in a match does, in Node or in a page.
import { decodeCartridge } from "../../engine/cartridge/decode.ts";
import { FIXED_START_DATE } from "../../engine/cartridge/start-date.ts";
import { errorText } from "../../engine/lua/error-text.ts";
import { createMatchConsole, type MatchHost } from "../../engine/net/match/match-console.ts";
import type { Recording } from "../../engine/timeline/recording.ts";

const TICKS_PER_HASH = 10;

const host: MatchHost = {
  now: () => performance.now(),
  timeoutSeconds: 60,
  log() {},
  warn() {},
  error(report) {
    throw new Error(errorText(report));
  },
};

/** Gives the hash after every few ticks up to `ticks`, from the start or from a state, and the last state. */
export function hashedRun(
  cartridge: Uint8Array,
  { input }: Pick<Recording, "input">,
  ticks: number,
  from?: readonly number[],
): { hashes: number[]; state: number[] } {
  const { console, states } = createMatchConsole(
    decodeCartridge(cartridge),
    { seed: 1, startDate: FIXED_START_DATE },
    host,
  );
  if (from) states.load(Uint8Array.from(from));
  const hashes: number[] = [];
  while (console.ticks < ticks) {
    for (const event of input) if (event.frame === console.ticks + 1) console.send(event);
    console.tick();
    if (console.ticks % TICKS_PER_HASH === 0) hashes.push(states.hash());
  }
  return { hashes, state: [...states.toBytes()] };
}
