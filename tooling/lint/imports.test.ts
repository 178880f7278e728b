import { expect, test } from "vitest";
import { importProblems } from "./imports.ts";

const problems = (...pairs) => importProblems(pairs.map(([from, to]) => ({ from, to })));

test.each([
  ["engine/lua/a.ts", "engine/devices/device.ts", "engine/lua/ lies below engine/devices/"],
  ["engine/math/a.ts", "cli/a.ts", "engine/ lies below cli/"],
  ["runtime-web/a.ts", "cli/a.ts", "hosts share only engine/"],
  ["engine/devices/map/world.ts", "engine/devices/map/api/map.ts", "only engine/devices/map/device.ts"],
  ["engine/devices/map/device.ts", "engine/devices/draw/api/gfx.ts", "only engine/devices/draw/device.ts"],
  ["engine/devices/map/world.ts", "engine/lua/binding/params.ts", "bindings belong in its api/"],
])("%s may not import %s", (from, to, reason) => {
  expect(problems([from, to])).toEqual([expect.stringContaining(reason)]);
});

test("two folders may not import each other, even through different files", () => {
  expect(problems(["cli/a/one.ts", "cli/b/one.ts"], ["cli/b/two.ts", "cli/a/two.ts"])).toEqual([
    expect.stringContaining("A cycle: cli/a > cli/b > cli/a"),
  ]);
});

test("a device reaches its logic through its api", () => {
  const [device, api, logic] = ["device.ts", "api/map.ts", "world.ts"].map((file) => `engine/devices/map/${file}`);
  expect(problems([device, api], [api, logic], [logic, "engine/cartridge/levels.ts"])).toEqual([]);
});
