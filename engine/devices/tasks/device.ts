import type { Context, Device } from "../device.ts";
import { routineMembers, taskHandles, tweenMember } from "./api/tasks.ts";
import { SCHEDULER, Scheduler } from "./scheduler.ts";

export function tasksDevice(context: Context): Device {
  const handles = taskHandles(context.lua);
  const tweens = new Scheduler(context);
  const routines = new Scheduler(context);
  return {
    libraries: [
      { name: "tiny", members: routineMembers(context, handles, routines), handles: [handles] },
      { name: "juice", members: [tweenMember(context, handles, tweens)] },
    ],
    state: { tweens: [tweens, SCHEDULER], routines: [routines, SCHEDULER] },
    startScript() {
      tweens.clear();
      routines.clear();
    },
    *afterUpdate() {
      // Tweens first, so that a routine which waits for one goes on in the tick that ends it.
      if (!tweens.isEmpty) yield* tweens.run();
      if (!routines.isEmpty) yield* routines.run();
    },
  };
}
