import { native } from "../../../lua/binding/declare.ts";
import { number, optional } from "../../../lua/binding/params.ts";
import type { Library } from "../../../lua/lua.ts";
import type { Context } from "../../device.ts";
import { warningOnce } from "../../warn-once.ts";
import type { Cameras } from "../cameras.ts";
import { between, camerasOfPane, paneNumber, position, positive } from "../params.ts";
import { type View, WIDEST_DEGREES } from "../view.ts";

const DEFAULT_REACH = 10;

export function cam3dLibrary(context: Context, cameras: Cameras): Library {
  const { lua } = context;
  const warnOnce = warningOnce(context);
  const askView = (name: string): View => {
    if (cameras.isBehindFrames) {
      warnOnce(`online, ${name} in a tick does not see a camera that _draw(alpha) placed; place it in _update`);
    }
    return cameras.currentView();
  };
  const eyeAndAim = [...position(), ...position("aim_")] as const;
  // Results, reused so that a call allocates nothing.
  const onScreen = [0, 0, 0];
  const startAndDirection = [0, 0, 0, 0, 0, 0];
  return {
    name: "cam3d",
    doc: "The 3D camera. Each pane has its own. Placing it begins a new picture, with an empty depth buffer.",
    members: [
      native({
        name: "look",
        doc: "Puts the eye at one point, looking at another.",
        example: "cam3d.look(3, 2, 5, 0, 0, 0)\ngfx3d.draw(mesh3d.box(1, 1, 1, 8))",
        params: eyeAndAim,
        run: (x, y, z, aimX, aimY, aimZ) =>
          cameras.change(() => cameras.moveCamera().look(cameras.time, x, y, z, aimX, aimY, aimZ)),
      }),
      native({
        name: "chase",
        doc: "As `look`, but the eye and the aim ease toward their points. Call it in every `_draw`. It cuts the first time, and after a gap of over 0.2 seconds.",
        example: "function _draw()\n  local z = tiny.t * 5\n  cam3d.chase(0, 3, z - 6, 0, 0, z)\nend",
        params: eyeAndAim,
        run: (x, y, z, aimX, aimY, aimZ) =>
          cameras.change(() => cameras.moveCamera().chase(cameras.time, x, y, z, aimX, aimY, aimZ)),
      }),
      native({
        name: "cut",
        doc: "Makes the next `chase` jump instead of easing, in one pane or in all.",
        example: "cam3d.cut()",
        params: [paneNumber],
        run: (pane) =>
          cameras.change(() => {
            for (const camera of camerasOfPane(cameras.rig.chasing, pane)) camera.cut();
          }),
      }),
      native({
        name: "shake",
        doc: "Jolts the camera by up to this many world units, for a fifth of a second, in one pane or in all.",
        example: "cam3d.shake(0.3)",
        params: [number("distance"), paneNumber],
        run: (distance, pane) =>
          cameras.change(() => {
            for (const camera of camerasOfPane(cameras.rig.chasing, pane)) camera.shake.start(cameras.time, distance);
          }),
      }),
      native({
        name: "lens",
        doc: "Draws in perspective, with this angle across the pane's shorter side (60 degrees at first). A chase widens it by up to `widening` degrees (10) as its aim reaches `full_speed` units a second (20).",
        example: "cam3d.lens(50, 15, 30)",
        params: [
          optional(between("degrees", 1, WIDEST_DEGREES)),
          optional(between("widening", 0, WIDEST_DEGREES)),
          optional(positive("full_speed")),
        ],
        run: (degrees, widening, fullSpeed) =>
          cameras.change(() => cameras.changeLens().setPerspective(degrees, widening, fullSpeed)),
      }),
      native({
        name: "ortho",
        doc: "Draws without perspective, with this many world units across the pane's shorter side, until `lens` is called.",
        example: "cam3d.ortho(10)",
        params: [positive("span")],
        run: (span) =>
          cameras.change(() => {
            cameras.changeLens().span = span;
          }),
      }),
      native({
        name: "to_screen",
        doc: "Where a point of the world is in the pane, and how far ahead. Nil if it is behind the camera.",
        example: "local x, y = cam3d.to_screen(0, 1, 0)\nif x then print('here', x, y) end",
        params: position(),
        returns: "number?, number?, number?",
        run: (x, y, z) => {
          const view = askView("cam3d.to_screen");
          if (!view.toScreen(x, y, z)) return undefined;
          onScreen[0] = view.point[0] - cameras.pane.x;
          onScreen[1] = view.point[1] - cameras.pane.y;
          onScreen[2] = view.point[2];
          return lua.results(onScreen);
        },
      }),
      native({
        name: "ray",
        doc: "The ray through a point of the pane: x, y and z of its start, then of its direction, whose length is 1.",
        example:
          "local x, y, z, dx, dy, dz = cam3d.ray(32, 40)\nlocal to_ground = -y / dy\nconsole.log(x + dx * to_ground, z + dz * to_ground)",
        params: [number("x"), number("y")],
        returns: "number, number, number, number, number, number",
        run: (x, y) => {
          const view = askView("cam3d.ray");
          view.ray(x + cameras.pane.x, y + cameras.pane.y);
          for (let axis = 0; axis < 3; axis++) {
            startAndDirection[axis] = view.point[axis];
            startAndDirection[axis + 3] = view.direction[axis];
          }
          return lua.results(startAndDirection);
        },
      }),
      native({
        name: "hear",
        doc: "The pan (-1 to 1) and volume (0 to 1) of a sound at a point, as the nearest pane's camera hears it. It is at full volume within `reach` (10), and halves each time the distance doubles.",
        example: "local pan, volume = cam3d.hear(20, 0, 0)\nconsole.log(pan, volume)",
        params: [...position(), optional(positive("reach"), DEFAULT_REACH)],
        returns: "number, number",
        run: (x, y, z, reach) => {
          const heard = cameras.hear(x, y, z, reach);
          return lua.pair(heard[0], heard[1]);
        },
      }),
    ],
  };
}
