// A screen's own game, which a match may grow from and turn back into.
import { States } from "../../../engine/console/states.ts";
import { saveKey } from "../../../engine/devices/saves/storage.ts";
import { leavingEvents } from "../../../engine/net/match/authority/seating.ts";
import type { MatchStart } from "../../../engine/net/match/wire/messages.ts";
import type { Player } from "../../player/player.ts";

export function savesOf({ console: game, storage }: Player): Map<string, string> {
  const { id } = game.cartridge.manifest;
  return new Map(Array.from(storage.saves(), ([name, text]) => [saveKey(id, name), text]));
}

/** The game as it stands, with its saves. It throws a `StateError` if the game holds what cannot be sent. */
export function startFrom(player: Player): MatchStart {
  const { ticks: tick, seed, startDate } = player.console;
  const state = tick > 0 ? States.of(player.console).toBytes() : undefined;
  return { tick, seed, startDate, state, saves: savesOf(player) };
}

/** Only for a state that no other screen has had in its charge: it will run with this player's real saves. */
export function playOnAlone(player: Player, state: Uint8Array): void {
  player.restart();
  States.of(player.console).load(state);
  for (const event of leavingEvents()) player.send(event);
  player.swap(player.console);
  player.console.resumeOutput();
}

export function storeSave({ storage }: Player, key: string, text: string): void {
  try {
    storage.write(key, text);
  } catch {
    // The player's storage has told them. The match keeps the save, as it does for everybody else.
  }
}
