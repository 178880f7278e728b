import { readIndexOrName } from "../../../lua/binding/index-or-name.ts";
import { looseInt, optional, param } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Lua, Param } from "../../../lua/lua.ts";
import { fromLuaString, toLuaString } from "../../../lua/strings.ts";
import type { LuaValue } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";
import { PLAYER_COUNT } from "../events.ts";

const ASCII = /^[ -~]*$/;

/** A key's number, or the name of a pad button or of an action. */
export function readControl(value: LuaValue, lua: Lua): number | string {
  if (value === undefined) throw new LuaFault("key or name expected, got nil: is the key's name in `keys`?", "control");
  const which = readIndexOrName("control", value, lua, "key or name");
  return typeof which === "number" || ASCII.test(which) ? which : fromLuaString(which);
}

export const control = param("control", "integer|string", readControl);

/** Checked only where it counts, since Tiny ignores a surplus argument after a key or a pointer's button. */
export const player: Param<number | undefined> = optional(looseInt("player"));

/** The seat of a player's number, which is 1 if left out. */
export function seatOf(playerNumber = 1): number {
  if (playerNumber < 1 || playerNumber > PLAYER_COUNT) throw new LuaFault(`1 to ${PLAYER_COUNT} expected`, "player");
  return playerNumber - 1;
}

/** The seat of a player's number, or nothing, for anybody, where it is left out or is no player's. */
export function seatOrAnybody(playerNumber = 0): number | undefined {
  return playerNumber >= 1 && playerNumber <= PLAYER_COUNT ? playerNumber - 1 : undefined;
}

export function unknownName(name: string, known: readonly string[]): never {
  throw new LuaFault(toLuaString(`there is no "${name}"; the names are ${known.join(", ")}`));
}

/** For a call that changes what ticks read. */
export function refuseInView({ phase }: Context): void {
  if (phase === "frame")
    throw new LuaFault("this changes the game, so call it from _init or _update, not _draw(alpha)");
}
