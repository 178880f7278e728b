import { MAX_IMAGE_SIDE } from "../../../cartridge/limits.ts";
import { native } from "../../../lua/binding/declare.ts";
import { HandleType, type Property } from "../../../lua/binding/handles.ts";
import { any, int, optional, string, table } from "../../../lua/binding/params.ts";
import type { Library, Lua } from "../../../lua/lua.ts";
import type { Schema } from "../../../lua/schema.ts";
import type { LuaTable } from "../../../lua/values.ts";
import { between, extent, positive } from "../../camera/params.ts";
import { Rect } from "../../camera/rect.ts";
import type { Graphics } from "../../draw/graphics.ts";
import { colorParam } from "../../draw/params.ts";
import type { Mesh } from "../mesh.ts";
import type { Models } from "../models.ts";
import { box, column, plane, sphere } from "../solids.ts";
import { meshFromTable } from "./mesh-table.ts";

const DEFAULT_SIDES = 12;
/** A sphere of this many has 16,000 triangles. */
const MOST_SIDES = 128;
/** Building one, in the units of `Lua.spend`. */
const WORK_PER_TRIANGLE = 128;

export function meshType(lua: Lua, state: Schema): HandleType<Mesh> {
  const property = (declared: Omit<Property<Mesh>, "type">): Property<Mesh> => ({ ...declared, type: "number" });
  return new HandleType(lua, {
    name: "mesh",
    state,
    doc: "A shape made of triangles. Make it once, and draw it as often as you like.",
    properties: [
      property({ name: "x", doc: "The x of its middle.", get: (mesh) => mesh.centre[0] }),
      property({ name: "y", doc: "The y of its middle.", get: (mesh) => mesh.centre[1] }),
      property({ name: "z", doc: "The z of its middle.", get: (mesh) => mesh.centre[2] }),
      property({ name: "width", doc: "Its size along x.", get: (mesh) => mesh.size[0] }),
      property({ name: "height", doc: "Its size along y.", get: (mesh) => mesh.size[1] }),
      property({ name: "depth", doc: "Its size along z.", get: (mesh) => mesh.size[2] }),
      property({ name: "radius", doc: "From its middle to its furthest vertex.", get: (mesh) => mesh.radius }),
      property({ name: "triangles", doc: "How many it has.", get: (mesh) => mesh.triangleCount }),
    ],
  });
}

export function mesh3dLibrary(lua: Lua, graphics: Graphics, meshes: HandleType<Mesh>, models: Models): Library {
  const color = optional(colorParam(graphics));
  const sides = optional(between("sides", 3, MOST_SIDES), DEFAULT_SIDES);
  const orWhite = (given?: number): number => given ?? graphics.palette.white;
  const wrap = (mesh: Mesh): LuaTable => {
    lua.spend(mesh.triangleCount * WORK_PER_TRIANGLE);
    return meshes.wrap(mesh, mesh.countBytes());
  };
  return {
    name: "mesh3d",
    doc: "Makes meshes for `gfx3d.draw`. The built-in ones are centred on (0, 0, 0), and white unless given a colour.",
    handles: [meshes],
    members: [
      native({
        name: "box",
        doc: "A box.",
        example: "gfx3d.draw(mesh3d.box(2, 1, 1, 8))",
        params: [extent("width"), extent("height"), extent("depth"), color],
        returns: "mesh",
        run: (width, height, depth, ink) => wrap(box(width, height, depth, orWhite(ink))),
      }),
      native({
        name: "plane",
        doc: "A level rectangle, seen from above and from below.",
        example: "gfx3d.draw(mesh3d.plane(10, 10, 4))",
        params: [extent("width"), extent("depth"), color],
        returns: "mesh",
        run: (width, depth, ink) => wrap(plane(width, depth, orWhite(ink))),
      }),
      native({
        name: "sphere",
        doc: "A ball with 12 sides around, or as many as given.",
        example: "gfx3d.draw(mesh3d.sphere(1, 9))",
        params: [extent("radius"), color, sides],
        returns: "mesh",
        run: (radius, ink, count) => wrap(sphere(radius, orWhite(ink), count | 0)),
      }),
      native({
        name: "cylinder",
        doc: "An upright cylinder. With `top_radius` it tapers.",
        example: "gfx3d.draw(mesh3d.cylinder(0.5, 2, 5))",
        params: [extent("radius"), extent("height"), color, sides, optional(extent("top_radius"))],
        returns: "mesh",
        run: (radius, height, ink, count, top) => wrap(column(radius, top ?? radius, height, orWhite(ink), count | 0)),
      }),
      native({
        name: "cone",
        doc: "A cone with its point up.",
        example: "gfx3d.draw(mesh3d.cone(1, 2, 12, 4))",
        params: [extent("radius"), extent("height"), color, sides],
        returns: "mesh",
        run: (radius, height, ink, count) => wrap(column(radius, 0, height, orWhite(ink), count | 0)),
      }),
      native({
        name: "new",
        doc: "A mesh from `vertices`, a list of `{x, y, z}`, and `faces`, a list of convex faces. A face lists its vertices' numbers anticlockwise, and may have its own `color` and a list `uv`. `color` is for the other faces, and `two_sided = true` shows their backs.",
        example:
          "gfx3d.draw(mesh3d.new({\n  vertices = { { -1, 0, 0 }, { 1, 0, 0 }, { 0, 2, 0 } },\n  faces = { { 1, 2, 3, color = 8 } },\n}))",
        params: [table("shape")],
        returns: "mesh",
        run: (shape) => wrap(meshFromTable(lua, shape, color, graphics.palette.white)),
      }),
      native({
        name: "load",
        doc: "The mesh of an OBJ, glTF or GLB file that `models` in `_tiny.json` lists. It changes when the file is saved.",
        example: "local found, ship = pcall(mesh3d.load, 'ship.glb')\nif found then gfx3d.draw(ship) end",
        params: [string("path")],
        returns: "mesh",
        run: (path) => meshes.wrap(models.find(path)),
      }),
      native({
        name: "texture",
        doc: "Covers each face of a mesh with a rectangle of the current sheet, repeated `across` and `down` times. Transparent pixels are holes. Returns the mesh.",
        example: "local crate = mesh3d.texture(mesh3d.box(1, 1, 1), 0, 0, 16, 16)\ngfx3d.draw(crate)",
        params: [
          any("mesh"),
          int("source_x"),
          int("source_y"),
          between("width", 1, MAX_IMAGE_SIDE),
          between("height", 1, MAX_IMAGE_SIDE),
          optional(positive("across"), 1),
          optional(positive("down")),
        ],
        returns: "mesh",
        run: (handle, x, y, width, height, across, down) => {
          const region = new Rect().set(x, y, width | 0, height | 0);
          const mesh = meshes.param("mesh").read(handle, lua);
          mesh.skin = { sheet: graphics.state.sheet, region, across, down: down ?? across };
          return handle;
        },
      }),
    ],
  };
}
