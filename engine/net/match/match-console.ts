import type { Cartridge } from "../../cartridge/cartridge.ts";
import { Console } from "../../console/console.ts";
import type { ConsoleHost } from "../../console/host.ts";
import { hashOfCartridge, States } from "../../console/states.ts";
import { MemoryStorage, type SaveStorage } from "../../devices/saves/storage.ts";
import type { MatchStart } from "./wire/messages.ts";

/** What a console in a match takes from where it runs. The rest is the match's, and no screen's own saves are touched. */
export type MatchHost = Omit<ConsoleHost, "seed" | "startDate" | "tier" | "storage">;

/** What the handshake compares. */
export function cartridgeName(cartridge: Cartridge): string {
  return hashOfCartridge(cartridge).toString(16);
}

/** The match's saves are part of its state, so they are the same for everybody and go back with a wrong guess. */
export function createMatchConsole(
  cartridge: Cartridge,
  { seed, startDate }: Pick<MatchStart, "seed" | "startDate">,
  host: MatchHost,
  saves = new MemoryStorage(),
  storage: SaveStorage = saves,
): { console: Console; states: States } {
  const console = new Console(cartridge, {
    // A page's host has its player's own storage, whatever its type says, so this comes first.
    ...host,
    storage,
    tier: "compiled",
    keepsStates: true,
    inMatch: true,
    seed,
    startDate,
  });
  return { console, states: new States(console, { storage: saves }) };
}
