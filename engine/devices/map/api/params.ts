import { optional, param } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Param } from "../../../lua/lua.ts";
import { toNumber } from "../../../lua/numbers.ts";
import type { LuaValue } from "../../../lua/values.ts";
import type { LiveLayer } from "../layer.ts";
import type { Choice, World } from "../world.ts";

const NO_SUCH_INDEX = -1;

/** A level or a layer: a whole number, a string that reads as one, or a name. Anything else chooses nothing. */
export function levelOrLayer(name: string): Param<Choice | undefined> {
  return optional(param(name, "integer|string", readChoice));
}

/** For a call that cannot go on without the layer. */
export function layerOf(world: World, which: Choice, argument: string): LiveLayer {
  const index = world.findLayer(which);
  if (index !== undefined) return world.layers[index];
  const names = world.layers.map(({ name }) => name).join(", ") || "none";
  throw new LuaFault(`the level has no such layer; it has ${names}`, argument);
}

function readChoice(value: LuaValue): Choice {
  // Most names start with a letter, which spares trying to read them as numbers on every call.
  if (typeof value === "string" && value >= "A") return value;
  const number = toNumber(value);
  if (number !== undefined && Number.isInteger(number)) return number;
  return typeof value === "string" ? value : NO_SUCH_INDEX;
}
