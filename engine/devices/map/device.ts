import * as saved from "../../lua/schema.ts";
import type { Context, Device } from "../device.ts";
import type { Graphics } from "../draw/graphics.ts";
import { mapLibrary } from "./api/map.ts";
import { MAP_STATE, MapState } from "./api/state.ts";
import { Block } from "./edits.ts";
import { LevelFiles } from "./level-files.ts";
import { BLOCK, EDITS } from "./state.ts";
import { type Surroundings, World } from "./world.ts";

interface States {
  live: MapState;
  /** A top level that runs again after a save works on a copy, so that it does not send the player to another level. */
  copy: MapState | undefined;
}

const STATES = saved.fields<States>({ live: MAP_STATE, copy: saved.cache });

export function mapDevice(context: Context, graphics: Graphics): Device {
  const { lua } = context;
  const surroundings: Surroundings = {
    sheets: () => graphics.sheets,
    beforeChange: (changed) => lua.touch(changed, changed instanceof Block ? BLOCK : EDITS),
  };
  const fresh = (files: LevelFiles): MapState => new MapState(lua, new World(files, surroundings));
  const states: States = { live: fresh(new LevelFiles(context.cartridge.map)), copy: undefined };
  const state = (): MapState => {
    if (context.phase !== "rerun") return states.live;
    states.copy ??= fresh(states.live.world.files).resume(states.live);
    return states.copy;
  };
  return {
    libraries: [mapLibrary(context, graphics, state)],
    state: { map: [states, STATES] },
    startScript: () => {
      states.live = fresh(states.live.world.files);
    },
    reload: () => {
      states.live = fresh(new LevelFiles(context.cartridge.map)).resume(states.live);
      states.copy = undefined;
    },
  };
}
