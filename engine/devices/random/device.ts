import type { Context, Device } from "../device.ts";
import { randomLibrary } from "./api/random.ts";
import { SCRIPT_STREAMS, ScriptStreams } from "./streams.ts";

export function randomDevice(context: Context): Device {
  const streams = new ScriptStreams(context.seed);
  return {
    libraries: [randomLibrary(context, streams)],
    state: { random: [streams, SCRIPT_STREAMS] },
    startScript: () => streams.reseed(),
    reload: () => streams.rewindRerun(),
  };
}
