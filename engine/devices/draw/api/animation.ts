import { native } from "../../../lua/binding/declare.ts";
import { flag, number, optional, param, wrongType } from "../../../lua/binding/params.ts";
import type { Library } from "../../../lua/lua.ts";
import type { Drawing } from "../drawing.ts";
import { facing } from "../facing.ts";

export function animationLibrary(drawing: Drawing): Library {
  const { context } = drawing;
  const animation = param("name", "string", (value, lua) => {
    if (typeof value !== "string") return wrongType("name", "string", value, lua);
    const clip = drawing.findClip(value);
    if (!clip) throw drawing.frames.unknown(value);
    return clip.animation;
  });
  return {
    name: "spr",
    members: [
      native({
        name: "anim",
        doc: "The name of the frame that an animation shows after some seconds, by default the game's time. It loops, unless `once` holds it on its last frame.",
        example: 'function draw_hero(hero)\n  spr.draw(spr.anim("hero/walk", tiny.t), hero.x, hero.y)\nend',
        params: [animation, optional(number("seconds")), flag("once")],
        returns: "string",
        run: (which, seconds, once) => which.frameAt(seconds ?? context.renderTime, once).name,
      }),
      native({
        name: "duration",
        doc: "How many seconds an animation takes to play once.",
        example:
          'function attack_is_over(hero)\n  return tiny.t - hero.attacked_at >= spr.duration("hero/attack")\nend',
        params: [animation],
        returns: "number",
        run: (which) => which.seconds,
      }),
      native({
        name: "facing",
        doc: 'The nearest of "n", "ne", "e", "se", "s", "sw", "w" and "nw" to a vector whose y runs down, or nil for no movement. With `mirror`, a western one is given as its eastern twin, followed by true for `flip_x`.',
        example: 'local direction = spr.facing(1, -1) or "s"',
        params: [number("dx"), number("dy"), flag("mirror")],
        returns: "string?, boolean?",
        run: (dx, dy, mirror) => {
          const direction = facing(dx, dy);
          if (!mirror || direction === undefined) return direction;
          const eastern = facing(Math.abs(dx), dy);
          return context.lua.pair(eastern, eastern !== direction);
        },
      }),
    ],
  };
}
