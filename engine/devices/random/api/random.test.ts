import { expect, test } from "vitest";
import { BareLua } from "../../../../tooling/testing/lua.ts";

const DRAWS = "math.random(), math.rnd(), math.perlin(0.3, 0.4, 0.5)";

test("a seed gives the numbers that it gives in Tiny", () => {
  const lua = new BareLua();
  lua.run("math.randomseed(1)");
  expect(lua.show("math.random(100), math.random(100), math.random()")).toBe("66 77 0.8772473577824259");
  lua.run("math.randomseed(-5)");
  expect(lua.show("math.random(1), math.random(8), math.random(-3, 9), math.random(2^30 + 5)")).toBe("1 4 3 517338864");
});

test("the console's seed decides all chance, and each start has its own", () => {
  const lua = new BareLua({ seed: 1 });
  const first = lua.show(DRAWS).split(" ");
  expect(new BareLua({ seed: 1 }).show(DRAWS).split(" ")).toEqual(first);
  const others = [...new BareLua({ seed: 2 }).show(DRAWS).split(" "), ...lua.restart().show(DRAWS).split(" ")];
  expect(others.filter((value) => first.includes(value))).toEqual([]);
});

test("frames, reruns and streams of one's own leave the ticks' numbers alone", () => {
  const [busy, quiet] = [new BareLua(), new BareLua()];
  const atStart = busy.show(DRAWS);
  quiet.show(DRAWS);
  busy.phase = "frame";
  busy.run(`math.randomseed(3) console.log(${DRAWS})`);
  busy.phase = "rerun";
  for (let save = 0; save < 2; save++) {
    busy.devices.forEach((device) => void device.reload?.(busy.cartridge));
    expect(busy.show(DRAWS)).toBe(atStart);
  }
  busy.phase = "tick";
  expect(busy.show("math.rng(1).random(100), math.rng(1):random(100), math.rng(4).rnd(5, 6)")).toBe("66 66 5");
  expect(busy.show(DRAWS)).toBe(quiet.show(DRAWS));
});

test("noise is continuous across the faces of its cells, and varies", () => {
  const program = `
    local low, high = 1, 0
    for i = 1, 500 do
      local a, b, e = i * 0.37, i * -0.71, 1e-9
      local value = math.perlin(a, b, i + 0.5)
      low, high = math.min(low, value), math.max(high, value)
      assert(math.abs(math.perlin(i, a, b) - math.perlin(i - e, a, b)) < 1e-6)
      assert(math.abs(math.perlin(a, i, b) - math.perlin(a, i - e, b)) < 1e-6)
      assert(math.abs(math.perlin(a, b, i) - math.perlin(a, b, i - e)) < 1e-6)
    end
    console.log(low > 0 and low < 0.3, high > 0.7 and high < 1)`;
  expect(new BareLua().run(program)).toEqual(["true true"]);
});
