import { baseLibrary } from "../../lua/stdlib/base.ts";
import { bit32Library } from "../../lua/stdlib/bit32.ts";
import { collectionsLibrary } from "../../lua/stdlib/collections.ts";
import { coroutineLibrary } from "../../lua/stdlib/coroutine.ts";
import { geometryLibrary } from "../../lua/stdlib/geometry.ts";
import { juiceLibrary } from "../../lua/stdlib/juice.ts";
import { mathLibrary } from "../../lua/stdlib/math.ts";
import { olderNames } from "../../lua/stdlib/older-names.ts";
import { stringLibrary } from "../../lua/stdlib/string.ts";
import { tableLibrary } from "../../lua/stdlib/table.ts";
import { utf8Library } from "../../lua/stdlib/utf8.ts";
import { vec2Library } from "../../lua/stdlib/vec2.ts";
import type { Context, Device } from "../device.ts";
import { logLibrary } from "./api/log.ts";

/** Lua's own libraries, and those of Tiny's that only compute. */
export function standardDevice(context: Context): Device {
  const { lua } = context;
  return {
    libraries: [
      baseLibrary(lua),
      coroutineLibrary(),
      tableLibrary(lua),
      stringLibrary(lua),
      utf8Library(lua),
      mathLibrary(lua),
      geometryLibrary(),
      bit32Library(lua),
      vec2Library(),
      juiceLibrary(),
      collectionsLibrary(lua),
      ...olderNames(lua),
      logLibrary(context),
    ],
    state: {},
  };
}
