import type { Task } from "../../lua/lua.ts";
import type { Context, Device } from "../device.ts";
import { animationLibrary } from "./api/animation.ts";
import { blendLibrary, colorTableHandles } from "./api/blend.ts";
import { displayLibrary } from "./api/display.ts";
import { gfxLibrary } from "./api/gfx.ts";
import { scopeLibrary } from "./api/scope.ts";
import { shapeLibrary } from "./api/shape.ts";
import { sprLibrary } from "./api/spr.ts";
import { printLibrary, textLibrary } from "./api/text.ts";
import { Drawing } from "./drawing.ts";
import type { Graphics } from "./graphics.ts";
import { drawingState, SHEET } from "./state.ts";

const LIBRARIES = [
  gfxLibrary,
  scopeLibrary,
  blendLibrary,
  displayLibrary,
  shapeLibrary,
  sprLibrary,
  animationLibrary,
  textLibrary,
  printLibrary,
];

/** It reloads `graphics`, so it comes before any other device that draws. */
export function drawingDevice(context: Context, graphics: Graphics, inMatch = false): Device {
  const drawing = new Drawing(context, graphics);
  const { queue } = drawing;
  const tables = colorTableHandles(drawing);
  graphics.watchdog = context.lua;
  graphics.sheets.beforeChange = (sheet) => context.lua.touch(sheet, SHEET);
  return {
    libraries: LIBRARIES.map((library) => library(drawing, tables)),
    state: drawingState(drawing, inMatch),
    beginFrame(): void {
      drawing.beginFrame();
      if (inMatch) graphics.useFrameScreen(true);
    },
    endFrame(): void {
      drawing.endFrame();
      if (inMatch) graphics.useFrameScreen(false);
    },
    startScript: (cause) => drawing.startScript(cause !== "exit"),
    reload: () => drawing.reload(),
    beginTick(): void {
      queue.clear();
      graphics.leaveTarget();
      graphics.hidesFrames &&= context.drawsWithAlpha;
    },
    endTick: () => graphics.leaveTarget(),
    *afterDraw(): Task {
      if (queue.empty) return;
      queue.allowResuming();
      yield* context.lua.enter(context.lua.original("gfx.flush"));
    },
  };
}
