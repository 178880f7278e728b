// The arguments that the 3D and camera libraries share.

import { MAX_COORDINATE } from "../../cartridge/limits.ts";
import { checkNumber, number, optional, param } from "../../lua/binding/params.ts";
import { LuaFault } from "../../lua/errors.ts";
import type { Param } from "../../lua/lua.ts";
import { numberToText } from "../../lua/numbers.ts";
import { MAX_PANES } from "./rig.ts";

/** The least size of anything: a lens, a wave or a side of a box. */
const LEAST_SIZE = 1e-6;

export function position(prefix = ""): readonly [Param<number>, Param<number>, Param<number>] {
  return [number(`${prefix}x`), number(`${prefix}y`), number(`${prefix}z`)];
}

/** A number from `least` to `most`. */
export function between(name: string, least: number, most: number): Param<number> {
  return param(name, "number", (value, lua) => {
    const given = checkNumber(name, value, lua);
    if (given >= least && given <= most) return given;
    throw new LuaFault(`a number from ${least} to ${most} expected, got ${numberToText(given)}`, name);
  });
}

export function extent(name: string): Param<number> {
  return between(name, 0, MAX_COORDINATE);
}

export function positive(name: string): Param<number> {
  return between(name, LEAST_SIZE, MAX_COORDINATE);
}

export const paneNumber = optional(between("pane", 1, MAX_PANES));

/** The camera of the pane with that number, or else all of them. */
export function camerasOfPane<T>(cameras: readonly T[], pane?: number): readonly T[] {
  return pane === undefined ? cameras : cameras.slice(pane - 1, pane);
}
