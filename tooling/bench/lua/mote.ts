// Bundled, and run in a Node process or a page of its own.
import { decodeCartridge } from "../../../engine/cartridge/decode.ts";
import type { Tier } from "../../../engine/lua/lua.ts";
import { benchConsole } from "../console.ts";
import { type Outcome, type Plan, sample } from "./sample.ts";

export function timeMote(bytes: number[], tier: Tier, plan?: Plan): Promise<Outcome> {
  const lines: string[] = [];
  const game = benchConsole(decodeCartridge(Uint8Array.from(bytes)), { tier, log: (line) => lines.push(line) });
  return sample(
    () => game.tick(),
    () => lines.join("\n"),
    plan,
  );
}
