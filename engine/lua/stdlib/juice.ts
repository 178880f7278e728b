import { native } from "../binding/declare.ts";
import { argumentCount, loose, optional } from "../binding/params.ts";
import { LuaFault } from "../errors.ts";
import type { Library } from "../lua.ts";
import { CURVES, type Curve } from "./curves.ts";

const PARAMS = [loose("a"), optional(loose("b"), 0), optional(loose("progress"), 0), argumentCount] as const;

function ease(curve: Curve, a: number, b: number, progress: number, count: number): number {
  if (count === 0) throw new LuaFault("number expected, got no value", "a");
  return count < 3 ? curve(a) : a + (b - a) * curve(progress);
}

export function juiceLibrary(): Library {
  return {
    name: "juice",
    doc: "Easing curves. `juice.NAME(progress)` goes from 0 to 1 as `progress` does, and `juice.NAME(a, b, progress)` from `a` to `b`. Progress is not clamped. `pow`, `sine`, `circle` and `exp` speed up or slow down, more sharply with a higher number; `swing` overshoots once, `elastic` springs and `bounce` bounces.",
    members: Array.from(CURVES, ([name, curve]) =>
      native({
        name,
        doc: `${name === "linear" ? "Keeps a steady pace" : `Eases ${/In/.test(name) ? "the start" : /Out/.test(name) ? "the end" : "both ends"}`}: from 0 to 1 as \`a\` does, or from \`a\` to \`b\` as \`progress\` goes from 0 to 1.`,
        params: PARAMS,
        returns: "number",
        example: `console.log(juice.${name}(0.25), juice.${name}(10, 90, 0.25))`,
        run: (a, b, progress, count) => ease(curve, a, b, progress, count),
      }),
    ),
  };
}
