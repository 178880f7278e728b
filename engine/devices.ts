import { inputDevice } from "./api/ctrl.ts";
import { floppyDevice } from "./api/floppy.ts";
import { mapDevice } from "./api/map.ts";
import { tasksDevice } from "./api/tasks.ts";
import { tinyDevice } from "./api/tiny.ts";
import type { Context, Device } from "./device.ts";
import { drawingDevice } from "./draw/device.ts";
import type { Graphics } from "./draw/graphics.ts";
import type { ConsoleHost } from "./host.ts";
import type { Controls } from "./input/controls.ts";
import { sceneDevice } from "./scene/device.ts";
import type { Scripts } from "./scripts.ts";
import { soundDevice } from "./sound/device.ts";
import { standardDevice } from "./stdlib/device.ts";

/** What the console itself holds, and shares with devices. */
export interface Parts {
  graphics: Graphics;
  controls: Controls;
  scripts: Scripts;
}

/** Every device, in the order in which they hear of things. */
export function createDevices(context: Context, host: ConsoleHost, { graphics, controls, scripts }: Parts): Device[] {
  return [
    standardDevice(context),
    tinyDevice(context, scripts),
    tasksDevice(context),
    inputDevice(context, controls, (request) => host.rumble?.(request)),
    floppyDevice(context, host.storage),
    drawingDevice(context, graphics),
    mapDevice(context, graphics),
    sceneDevice(context, graphics),
    soundDevice(context, host.sound),
  ];
}
