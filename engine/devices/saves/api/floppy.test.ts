import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadGame, runGame, TIERS } from "../../../../tooling/testing/game.ts";
import { MAX_SAVE_BYTES } from "../../../cartridge/limits.ts";
import { FLEETING_KEY, MemoryStorage } from "../storage.ts";

const SAME = `function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b and (a ~= 0 or 1 / a == 1 / b) end
  for k, v in pairs(a) do if not same(v, b[k]) then return false end end
  for k in pairs(b) do if a[k] == nil then return false end end
  return true
end
function survives(value) floppy.put("slot", value) return same(value, floppy.get("slot")) end
`;

const { literal } = fc.letrec((tie) => ({
  scalar: fc.oneof(
    fc.boolean().map(String),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
    fc
      .integer({ min: 0, max: 4 })
      .chain((n) => fc.constantFrom(`${n}`, `"${n}"`, `"\\0n${n}"`, '"__proto__"', '"\\239\\187\\191é"')),
    fc.uint8Array({ maxLength: 4 }).map((bytes) => `"${[...bytes].map((byte) => `\\${byte}`).join("")}"`),
  ),
  table: fc
    .array(fc.tuple(tie("scalar"), tie("literal")), { maxLength: 4 })
    .map((entries) => `{${entries.map(([key, value]) => `[${key}] = ${value}`)}}`),
  literal: fc.oneof({ maxDepth: 3 }, tie("scalar"), tie("table")),
}));

describe.each(TIERS)("on the %s tier", (tier) => {
  it("gives back what was put, number keys and binary strings included", () => {
    const values = [...fc.sample(literal, { seed: 1, numRuns: 300 }), "-0", '"007"', '{ [3] = "c", ["3"] = "d" }'];
    const source = values.map((value, i) => `if not survives(${value}) then console.log(${i}) end`).join("\n");
    expect(runGame(SAME + source, { tier }).log.map((i) => values[i])).toEqual([]);
  });

  it("saves all that an object made by new holds, but not its methods", () => {
    const storage = new MemoryStorage();
    const source = `local Being = { hp = 3, bag = {}, speak = "no" } function Being:hit() end
      local Hero = new(Being, { xp = 0, speak = print })
      local hero = new(Hero, { hp = 9, pet = new({ legs = 4 }) })
      table.insert(hero.bag, "sword")
      floppy.put("s", { hero })
      local back = new(Hero, floppy.get("s")[1])
      console.log(back.bag[1], back.hit == Being.hit)`;
    expect(runGame(source, { tier, storage })).toMatchObject({ log: ["sword true"], warnings: [] });
    expect(JSON.parse(storage.read("test-s"))).toEqual([{ hp: 9, xp: 0, bag: ["sword"], pet: { legs: 4 } }]);
  });

  it("writes Tiny's text at once, under the game's id", () => {
    const storage = new MemoryStorage();
    runGame('ws.put(7, { 1, 2.5, "é", { a = true }, {} })', { tier, storage, manifest: { id: "abc" } });
    expect([...storage.entries]).toEqual([["abc-7", '[1,2.5,"é",{"a":true},[]]']]);
  });
});

it("loads what Tiny wrote, and nothing from text that is not JSON", () => {
  const storage = new MemoryStorage({ "test-old": '{"3":"c","list":[1,null,3]}', "test-torn": '{"a":' });
  const source =
    'local old = floppy.get("old") console.log(old["3"], old[3], old.list[2], old.list[3], floppy.get("torn"), floppy == ws)';
  const { log, warnings } = runGame(source, { storage });
  expect([log, warnings]).toEqual([["c nil nil 3 nil true"], ['The save "torn" is damaged, so it reads as nil.']]);
});

it("keeps a table that occurs twice, cuts a cycle, and saves a function as its name", () => {
  const game = runGame(`local t = { 1 } local all = { a = t, b = t, f = print } all.all = all floppy.put("s", all)
    local back = floppy.get("s") console.log(back.a[1], back.b[1], back.all, back.f == tostring(print))`);
  expect([game.log, game.warnings]).toEqual([
    ["1 1 nil true"],
    [expect.stringContaining('In the save "s", value.f is a function')],
  ]);
});

it.each([
  ["{ best = { 1, 0 / 0 } }", "value.best[2] is nan, which cannot be saved"],
  [`("x"):rep(${MAX_SAVE_BYTES - 1})`, "save too large (the limit is 4 MB)"],
  ["(function() local t = {} for i = 1, 60 do t = { t, t } end return t end)()", "save too large"],
  ["(function() local t = {} for i = 1, 9999 do t = { t } end return t end)()", "nested too deeply"],
])("refuses %s and leaves the earlier save whole", (value, message) => {
  const storage = new MemoryStorage({ "test-s": "1" });
  expect(loadGame(`floppy.put("s", ${value})`, { storage }).tick().error).toContain(message);
  expect(storage.read("test-s")).toBe("1");
});

it("takes a save of exactly the limit", () => {
  expect(runGame(`floppy.put("s", ("x"):rep(${MAX_SAVE_BYTES - 2})) console.log(#floppy.get("s"))`).log).toEqual([
    `${MAX_SAVE_BYTES - 2}`,
  ]);
});

it("goes on in memory when storage is blocked, warns once, and tells the game", () => {
  const blocked = () => {
    throw new Error("SecurityError");
  };
  const source =
    'console.log(floppy.get("a"), floppy.stored()) floppy.put("a", 1) floppy.put("a", 2) console.log(floppy.get("a"), floppy.stored("a"), floppy.stored())';
  const game = runGame(source, { storage: { read: blocked, write: blocked } });
  expect([game.log, game.warnings.length]).toEqual([["nil true", "2 false false"], 1]);
});

it.each([
  ["{ hero = { hit = print } }", "value.hero.hit is a function"],
  ["{ coroutine.create(print) }", "value[1] is a thread"],
  ["{ seen = { [{}] = true } }", "value.seen has a key that is a table"],
  ["(function() local t = {} t.t = t return t end)()", "value.t is a table inside itself"],
  ["setmetatable({}, { __index = { hp = 3 } })", "value has all its fields from a metatable"],
  ["{ sfx.sfx(0) or sfx.instrument(0) }", "value[1] has all its fields from a metatable"],
])("says once that %s will not come back", (value, loss) => {
  const { warnings } = runGame(`for i = 1, 3 do floppy.put("s", ${value}) end`);
  expect(warnings).toEqual([expect.stringContaining(`In the save "s", ${loss}`)]);
});

it("finds saves under the game's former id, and leaves them as they are", () => {
  const storage = new MemoryStorage({ "game-best": "5", "game-name": '"Ada"' });
  const source =
    'floppy.put("best", floppy.get("best") + 1) floppy.put("name", nil) console.log(floppy.get("best"), floppy.get("name"))';
  expect(runGame(source, { storage, manifest: { id: "new", formerId: "game" } }).log).toEqual(["6 nil"]);
  expect(storage.read("game-best")).toBe("5");
});

it("tells the game of storage that will not last", () => {
  const storage = new MemoryStorage({ [FLEETING_KEY]: "true" });
  const source = 'floppy.put("a", 1) console.log(floppy.get("a"), floppy.stored("a"), floppy.stored())';
  expect(runGame(source, { storage }).log).toEqual(["1 false false"]);
});
