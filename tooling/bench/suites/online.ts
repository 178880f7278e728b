// Online play on a virtual clock, with seeded delay and loss (engine/net/link/simulated.ts), and joining in Chromium.
// `npm run bench -- online long` plays the eight seats for the whole 10 minutes, in place of 15 seconds.

import type { Row } from "../measure.ts";
import { joining } from "../online/joining.ts";
import { correcting, eightSeats, frozenSeat, ownInput, payload } from "../online/simulated.ts";

const SECONDS = { usual: 15, long: 600 };
/** Enough for a 99th percentile to rest on dozens of frames. */
const CORRECTING_SECONDS = 60;

export default async function online(words: string[]): Promise<Row[]> {
  const parts: Record<string, () => Row[] | Promise<Row[]>> = {
    input: ownInput,
    correcting: () => correcting(CORRECTING_SECONDS),
    eight: () => eightSeats(words.includes("long") ? SECONDS.long : SECONDS.usual),
    frozen: frozenSeat,
    payload,
    joining,
  };
  const chosen = Object.keys(parts).filter((name) => words.includes(name));
  const rows: Row[] = [];
  for (const name of chosen.length > 0 ? chosen : Object.keys(parts)) rows.push(...(await parts[name]()));
  return rows;
}
