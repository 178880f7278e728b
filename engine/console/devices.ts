import type { Context, Device } from "../devices/device.ts";
import { drawingDevice } from "../devices/draw/device.ts";
import type { Graphics } from "../devices/draw/graphics.ts";
import { inputDevice } from "../devices/input/api/ctrl.ts";
import type { Controls } from "../devices/input/controls.ts";
import { mapDevice } from "../devices/map/api/map.ts";
import { floppyDevice } from "../devices/saves/api/floppy.ts";
import { sceneDevice } from "../devices/scene/device.ts";
import { soundDevice } from "../devices/sound/device.ts";
import { standardDevice } from "../devices/standard/device.ts";
import { tasksDevice } from "../devices/tasks/api/tasks.ts";
import { tinyDevice } from "../devices/tiny/api/tiny.ts";
import type { ConsoleHost } from "./host.ts";
import type { Scripts } from "./scripts.ts";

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
