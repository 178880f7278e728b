import { Xorwow } from "../../math/xorwow.ts";
import type { Context, Device } from "../device.ts";
import { randomLibrary } from "./api/random.ts";
import { ScriptStreams } from "./api/streams.ts";

export function randomDevice(context: Context): Device {
  const seeds = new Xorwow(context.seed);
  let current = new ScriptStreams(seeds);
  return {
    libraries: [randomLibrary(context, () => current)],
    startScript: () => {
      current = new ScriptStreams(seeds);
    },
    reload: () => current.rewindRerun(),
  };
}
