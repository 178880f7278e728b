import { Cameras } from "../devices/camera/cameras.ts";
import { cameraDevice } from "../devices/camera/device.ts";
import { dataDevice } from "../devices/data/device.ts";
import { debugDevice } from "../devices/debug/device.ts";
import type { Context, Device } from "../devices/device.ts";
import { drawingDevice } from "../devices/draw/device.ts";
import type { Graphics } from "../devices/draw/graphics.ts";
import { garbageDevice } from "../devices/garbage/device.ts";
import type { Controls } from "../devices/input/controls.ts";
import { inputDevice } from "../devices/input/device.ts";
import { mapDevice } from "../devices/map/device.ts";
import { modulesDevice } from "../devices/modules/device.ts";
import { netDevice } from "../devices/net/device.ts";
import { osDevice } from "../devices/os/device.ts";
import { pageDevice } from "../devices/page/device.ts";
import type { Mailbox } from "../devices/page/mailbox.ts";
import { randomDevice } from "../devices/random/device.ts";
import { savesDevice } from "../devices/saves/device.ts";
import { sceneDevice } from "../devices/scene/device.ts";
import { soundDevice } from "../devices/sound/device.ts";
import { standardDevice } from "../devices/standard/device.ts";
import { tasksDevice } from "../devices/tasks/device.ts";
import { tinyDevice } from "../devices/tiny/device.ts";
import type { State } from "../lua/schema.ts";
import type { ConsoleHost } from "./host.ts";
import type { Scripts } from "./scripts.ts";

/** What the console itself holds, and shares with devices. */
export interface Parts {
  graphics: Graphics;
  controls: Controls;
  scripts: Scripts;
  mailbox: Mailbox;
  /** All that the console remembers outside Lua. */
  state(): State;
}

/** Every device, in the order in which they hear of things. */
export function createDevices(
  context: Context,
  host: ConsoleHost,
  { graphics, controls, scripts, mailbox, state }: Parts,
): Device[] {
  const cameras = new Cameras(context, graphics, host.inMatch);
  return [
    standardDevice(context),
    randomDevice(context),
    modulesDevice(context),
    osDevice(context),
    debugDevice(context),
    tinyDevice(context, scripts),
    tasksDevice(context),
    inputDevice(context, controls, host),
    netDevice(context, controls, host),
    pageDevice(context, mailbox),
    savesDevice(context, host.storage),
    drawingDevice(context, graphics, host.inMatch),
    mapDevice(context, graphics),
    dataDevice(context),
    cameraDevice(context, cameras),
    sceneDevice(context, graphics, cameras),
    soundDevice(context, host.sound, cameras.tickets),
    garbageDevice(context, state),
  ];
}
