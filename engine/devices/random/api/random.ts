import { native } from "../../../lua/binding/declare.ts";
import { HandleType, method } from "../../../lua/binding/handles.ts";
import { any, loose, number, omittable, optional, whole } from "../../../lua/binding/params.ts";
import type { Library, Lua } from "../../../lua/lua.ts";
import * as saved from "../../../lua/schema.ts";
import { Xorwow } from "../../../math/xorwow.ts";
import type { Context } from "../../device.ts";
import { LazyNoise, NOISE, type ScriptStreams, type Streams, XORWOW } from "../streams.ts";
import { random, rnd } from "./choices.ts";

interface Rng {
  source: Xorwow;
  noise: LazyNoise;
}

const RANGE = [omittable(whole("m"), undefined), omittable(whole("n"), undefined)] as const;
const CHOICE = [optional({ ...any("a"), type: "number|table" }), optional({ ...any("b"), type: "number" })] as const;
const POINT = [loose("x"), optional(loose("y"), 0), optional(loose("z"), 0)] as const;

function rngHandle(lua: Lua): HandleType<Rng> {
  return new HandleType<Rng>(lua, {
    name: "Rng",
    state: saved.fields<Rng>({ source: XORWOW, noise: NOISE }, { make: () => ({}) as Rng }),
    doc: "A stream of random numbers of its own, from `math.rng`.",
    methods: [
      method({
        name: "perlin",
        doc: "As `math.perlin`, but the noise depends on the seed alone.",
        params: POINT,
        returns: "number",
        example: "assert(math.rng(7).perlin(0.3, 0.6) == math.rng(7).perlin(0.3, 0.6))",
        run: (self: Rng, x, y, z) => self.noise.at(x, y, z),
      }),
      method({
        name: "random",
        doc: "As `math.random`, from this stream.",
        params: RANGE,
        returns: "number",
        example: "assert(math.rng(1).random(100) == 66)",
        run: (self: Rng, m, n) => random(self.source, m, n),
      }),
      method({
        name: "rnd",
        doc: "As `math.rnd`, from this stream.",
        params: CHOICE,
        returns: "any",
        example: 'console.log(math.rng(1).rnd({ "sword", "shield" }))',
        run: (self: Rng, a, b) => rnd(lua, self.source, a, b),
      }),
    ],
  });
}

export function randomLibrary(context: Context, current: ScriptStreams): Library {
  const { lua } = context;
  const rng = rngHandle(lua);
  const streams = (): Streams => (context.phase === "tick" ? current.tick : current[context.phase]);
  return {
    name: "math",
    handles: [rng],
    members: [
      native({
        name: "perlin",
        doc: "Smooth noise from 0 to 1, which is 0.5 at whole coordinates. It is shuffled anew each time a script starts.",
        params: POINT,
        returns: "number",
        example: "local height = 20 * math.perlin(tiny.t, 0.5)\nconsole.log(height)",
        run: (x, y, z) => current.noise.at(x, y, z),
      }),
      native({
        name: "random",
        doc: "With no argument, a number from 0 up to 1. With one, a whole number from 1 to `m`. With two, one from `m` to `n`, both included.",
        params: RANGE,
        returns: "number",
        example: "local die = math.random(6)\nassert(die >= 1 and die <= 6)",
        run: (m, n) => random(streams().random, m, n),
      }),
      native({
        name: "randomseed",
        doc: "Makes `math.random` give the sequence of this seed, the same as in Tiny. It affects neither `rnd` nor `perlin`.",
        params: [number("seed")],
        example: "math.randomseed(1)\nassert(math.random(100) == 66)",
        run: (seed) => streams().random.reseed(seed),
      }),
      native({
        name: "rnd",
        doc: "`rnd(n)` is a whole number from 0 to n - 1, or any number below n if n has a fraction. `rnd(a, b)` is a whole number from a to b - 1, or any number between them if a has a fraction or b has one and is below a + 2. `rnd(list)` is one of its items, and `rnd()` any signed 32-bit integer.",
        params: CHOICE,
        returns: "any",
        example: 'local loot = math.rnd({ "coin", "gem" })\nconsole.log(loot, math.rnd(3), math.rnd(-2, 3))',
        run: (a, b) => rnd(lua, streams().rnd, a, b),
      }),
      native({
        name: "rng",
        doc: "A new stream of random numbers that nothing else draws from: a level made from it is the same whatever else happens.",
        params: [number("seed")],
        returns: "Rng",
        example: "local level = math.rng(2024)\nconsole.log(level.random(1, 10), level.random())",
        run: (seed) => rng.wrap({ source: new Xorwow(seed), noise: new LazyNoise(seed) }),
      }),
    ],
  };
}
