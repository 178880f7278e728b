import type { Context, Device } from "../device.ts";
import { baseLibrary } from "./base.ts";
import { bit32Library } from "./bit32.ts";
import { collectionsLibrary } from "./collections.ts";
import { coroutineLibrary } from "./coroutine.ts";
import { geometryLibrary } from "./geometry.ts";
import { juiceLibrary } from "./juice.ts";
import { logLibrary } from "./log.ts";
import { mathLibrary } from "./math.ts";
import { modulesDevice } from "./modules.ts";
import { randomDevice } from "./random.ts";
import { stringLibrary } from "./string.ts";
import { tableLibrary } from "./table.ts";
import { utf8Library } from "./utf8.ts";
import { vec2Library } from "./vec2.ts";

/** Lua's own libraries, and those of Tiny's that only compute. */
export function standardDevice(context: Context): Device {
  const { lua } = context;
  const random = randomDevice(context);
  const modules = modulesDevice(context);
  return {
    ...random,
    ...modules,
    libraries: [
      baseLibrary(lua),
      coroutineLibrary(),
      tableLibrary(lua),
      stringLibrary(lua),
      utf8Library(lua),
      mathLibrary(lua),
      geometryLibrary(),
      ...random.libraries,
      bit32Library(lua),
      vec2Library(),
      juiceLibrary(),
      collectionsLibrary(lua),
      ...modules.libraries,
      logLibrary(context),
    ],
  };
}
