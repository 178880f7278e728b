import type { State } from "../../lua/schema.ts";
import type { Context, Device } from "../device.ts";
import { collectLibrary } from "./api/collect.ts";
import { COLLECTOR, Collector, mayHaveWeakTables } from "./collector.ts";

/** Weak tables. It comes last, so that it sweeps once the tick is over for every device. `roots` is their state. */
export function garbageDevice(context: Context, roots: () => State): Device {
  const collector = new Collector();
  const sweep = (): boolean => mayHaveWeakTables(context.cartridge) && context.lua.clearWeakTables(roots());
  return {
    libraries: [collectLibrary(context, collector)],
    state: { collector: [collector, COLLECTOR] },
    startScript(): void {
      collector.running = true;
    },
    endTick: () => collector.endTick(sweep),
  };
}
