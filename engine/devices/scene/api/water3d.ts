import { MAX_COLORS } from "../../../cartridge/limits.ts";
import { native } from "../../../lua/binding/declare.ts";
import { number, optional, table } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Library, Lua } from "../../../lua/lua.ts";
import { extent, positive } from "../../camera/params.ts";
import { colorParam } from "../../draw/params.ts";
import type { Scene } from "../scene.ts";
import { WaterPainter } from "../water-painter.ts";

export function water3dLibrary(lua: Lua, scene: Scene): Library {
  const painter = new WaterPainter(scene);
  const color = colorParam(scene.graphics, "colors");
  const place = [number("x"), number("z")] as const;
  return {
    name: "water3d",
    doc: "An endless sea around y = 0. It moves with the game's time, so what floats on it stays in step.",
    members: [
      native({
        name: "waves",
        doc: "Sets how high the crests are (0.5 at first), how far apart (16), and how many units they travel in a second (4).",
        example: "water3d.waves(1, 20, 5)",
        params: [extent("height"), optional(positive("length")), optional(extent("speed"))],
        run: (height, length, speed) => scene.waves.set(height, length, speed),
      }),
      native({
        name: "hollow",
        doc: "Sinks one round dip into the surface, such as a whirlpool's. A depth of 0 fills it again.",
        example: "water3d.hollow(0, 0, 10, 2)",
        params: [...place, positive("radius"), extent("depth")],
        run: (x, z, radius, depth) => scene.waves.hollow.set(x, z, radius, depth),
      }),
      native({
        name: "height",
        doc: "The y of the surface.",
        example: "console.log(water3d.height(3, 4))",
        params: place,
        returns: "number",
        run: (x, z) => scene.waves.heightAt(x, z, scene.cameras.time),
      }),
      native({
        name: "slope",
        doc: "How much the surface rises for each unit along x, and along z.",
        example: "console.log(water3d.slope(3, 4))",
        params: place,
        returns: "number, number",
        run: (x, z) => {
          const slope = scene.waves.slopeAt(x, z, scene.cameras.time);
          return lua.pair(slope[0], slope[1]);
        },
      }),
      native({
        name: "draw",
        doc: "Draws the sea out to the horizon in a list of colours, from the troughs to the crests. Repeat a colour to widen its band.",
        example: "local blues = { 2, 13, 13, 8 }\nfunction _draw()\n  gfx.cls()\n  water3d.draw(blues)\nend",
        params: [table("colors", "(number|string)[]")],
        run: (colors) => {
          const count = lua.length(colors);
          if (count < 1 || count > MAX_COLORS) throw new LuaFault(`a list of 1 to ${MAX_COLORS} expected`, "colors");
          const { spans } = scene.rasteriser;
          if (spans.gradient.length !== count) spans.gradient = new Uint8Array(count);
          for (let at = 0; at < count; at++) spans.gradient[at] = scene.inkOf(color.read(lua.get(colors, at + 1), lua));
          painter.draw(scene.waves);
        },
      }),
    ],
  };
}
