import type { Context, Device } from "../device.ts";
import { ctrlLibrary, keysLibrary } from "./api/ctrl.ts";
import type { Controls } from "./controls.ts";
import type { InputOutputs } from "./events.ts";
import { CONTROLS } from "./state.ts";

export function inputDevice(context: Context, controls: Controls, outputs: InputOutputs): Device {
  return {
    libraries: [keysLibrary, ctrlLibrary(context, controls, outputs)],
    state: { controls: [controls, CONTROLS] },
    startScript: () => controls.startScript(),
  };
}
