import { native } from "../../../lua/binding/declare.ts";
import type { HandleType } from "../../../lua/binding/handles.ts";
import { flag, int, number, optional } from "../../../lua/binding/params.ts";
import type { Library } from "../../../lua/lua.ts";
import { extent, position } from "../../camera/params.ts";
import { Rect } from "../../camera/rect.ts";
import { colorParam } from "../../draw/params.ts";
import { cellX, cellY } from "../../draw/sprites.ts";
import { DEFAULT_AMBIENT, DEFAULT_LIGHT } from "../lighting.ts";
import { MarkPainter } from "../mark-painter.ts";
import type { Mesh } from "../mesh.ts";
import { MeshPainter } from "../mesh-painter.ts";
import type { Scene } from "../scene.ts";

const DEFAULT_FOG_END = 100;

export function gfx3dLibrary(scene: Scene, meshes: HandleType<Mesh>): Library {
  const { graphics, transforms } = scene;
  const meshPainter = new MeshPainter(scene);
  const marks = new MarkPainter(scene);
  const source = new Rect();
  const color = colorParam(graphics);
  const [x, y, z, yaw, pitch, roll] = ["x", "y", "z", "yaw", "pitch", "roll"].map((name) => optional(number(name), 0));
  const scales = [optional(number("scale"), 1), optional(number("scale_y")), optional(number("scale_z"))] as const;
  const placement = [x, y, z, yaw, pitch, roll, ...scales] as const;
  const standing = [...position(), optional(number("size"), 1), flag("flip_x")] as const;
  return {
    name: "gfx3d",
    doc: "Draws in 3D, at once and into the same screen as 2D. y is up, a mesh faces +z, and angles are in radians.",
    members: [
      native({
        name: "draw",
        doc: "Draws a mesh at a point. `yaw` turns it to its left, `pitch` dips its nose and `roll` leans it to its right. One scale is for all three axes.",
        example:
          "local box = mesh3d.box(1, 1, 1, 8)\nfunction _draw()\n  gfx.cls()\n  gfx3d.draw(box, 0, 0, 0, tiny.t)\nend",
        params: [meshes.param("mesh"), ...placement],
        run: (mesh, x, y, z, yaw, pitch, roll, scale, scaleY, scaleZ) => {
          transforms.push(x, y, z, yaw, pitch, roll, scale, scaleY ?? scale, scaleZ ?? scale);
          meshPainter.draw(mesh);
          transforms.pop();
        },
      }),
      native({
        name: "push",
        doc: "Makes 3D draws relative to a placement until `pop`, so that a turret follows its hull. Pushes nest.",
        example:
          "gfx3d.push(0, 0, 0, 0.5)\ngfx3d.draw(mesh3d.box(2, 1, 3, 4))\ngfx3d.draw(mesh3d.box(1, 1, 1, 8), 0, 1, 0, 0.3)\ngfx3d.pop()",
        params: placement,
        run: (x, y, z, yaw, pitch, roll, scale, scaleY, scaleZ) =>
          transforms.push(x, y, z, yaw, pitch, roll, scale, scaleY ?? scale, scaleZ ?? scale),
      }),
      native({
        name: "pop",
        doc: "Undoes the last `push`.",
        example: "gfx3d.push(1, 0, 0)\ngfx3d.pop()",
        params: [],
        run: () => transforms.pop(),
      }),
      native({
        name: "line",
        doc: "Draws a line one pixel wide between two points.",
        example: "gfx3d.line(-1, 0, 0, 1, 1, 0, 8)",
        params: [...position(), ...position("to_"), color],
        run: (x, y, z, toX, toY, toZ, ink) => marks.line(x, y, z, toX, toY, toZ, ink),
      }),
      native({
        name: "circlef",
        doc: "Draws a disc that faces the camera, at least one pixel wide: a spark, a puff of smoke or a shot.",
        example: "gfx3d.circlef(0, 1, 0, 0.2, 10)",
        params: [...position(), number("radius"), color],
        run: (x, y, z, radius, ink) => marks.disc(x, y, z, radius, ink),
      }),
      native({
        name: "sprite",
        doc: "Draws a sprite of the current sheet that stands on a point and faces the camera, `size` units tall.",
        example: "gfx3d.sprite(0, 0, 0, 0, 2)",
        params: [int("sprite"), ...standing],
        run: (cell, x, y, z, size, flipped) => {
          const sheet = graphics.sheets.at(graphics.state.sheet);
          if (!sheet) return;
          const { width, height } = graphics.spriteSize;
          source.set(cellX(sheet, width, cell), cellY(sheet, width, height, cell), width, height);
          marks.sprite(source, x, y, z, size, flipped);
        },
      }),
      native({
        name: "sdraw",
        doc: "As `sprite`, for any rectangle of the current sheet.",
        example: "gfx3d.sdraw(0, 0, 16, 32, 0, 0, 0, 2)",
        params: [int("source_x"), int("source_y"), int("width"), int("height"), ...standing],
        run: (left, top, width, height, x, y, z, size, flipped) =>
          marks.sprite(source.set(left, top, width, height), x, y, z, size, flipped),
      }),
      native({
        name: "light",
        doc: "Sets the way that the light travels, and how bright the darkest side is, from 0 to 1. An `ambient` of 1 turns shading off. With no arguments, goes back to the first light.",
        example: "gfx3d.light(-1, -2, -1, 0.5)",
        params: [
          optional(number("x"), DEFAULT_LIGHT[0]),
          optional(number("y"), DEFAULT_LIGHT[1]),
          optional(number("z"), DEFAULT_LIGHT[2]),
          optional(number("ambient"), DEFAULT_AMBIENT),
        ],
        run: (x, y, z, ambient) => scene.lighting.shine(x, y, z, ambient),
      }),
      native({
        name: "fog",
        doc: "Fades what is drawn into a colour between two distances (0 and 100). What lies wholly beyond is skipped. With no arguments, clears the fog.",
        example: "gfx3d.fog(13, 20, 60)",
        params: [optional(color), optional(extent("near"), 0), optional(extent("far"), DEFAULT_FOG_END)],
        run: (ink, near, far) =>
          scene.lighting.setFog(ink ?? 0, ink === undefined ? Number.POSITIVE_INFINITY : near, far),
      }),
      native({
        name: "shadows",
        doc: "Makes the meshes drawn next cast shadows on ground, already drawn, that is at height `y`, give or take `unevenness`. With no arguments, stops.",
        example: "gfx3d.draw(mesh3d.plane(9, 9, 12))\ngfx3d.shadows(0)\ngfx3d.draw(mesh3d.box(1, 1, 1, 8), 0, 1, 0)",
        params: [optional(number("y"), Number.NaN), optional(extent("unevenness"), 0)],
        run: (height, unevenness) => scene.lighting.setGround(height, unevenness),
      }),
      native({
        name: "depth",
        doc: "How far ahead the nearest thing drawn at a pixel of the pane is, or nil if there is none.",
        example: "gfx3d.draw(mesh3d.box(1, 1, 1))\nconsole.log(gfx3d.depth(32, 24))",
        params: [int("x"), int("y")],
        returns: "number?",
        run: (x, y) => scene.depthAt(x, y),
      }),
      native({
        name: "clear_depth",
        doc: "Empties the pane's depth buffer, so that what is drawn next is in front of everything. Each tick, each `_draw`, `gfx.pane` and placing the camera do so already.",
        example: "gfx3d.clear_depth()",
        params: [],
        run: () => {
          scene.cameras.picture++;
        },
      }),
    ],
  };
}
