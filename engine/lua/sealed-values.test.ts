import { expect, test } from "vitest";
import { TIERS } from "../../tooling/testing/game.ts";
import { BareLua } from "../../tooling/testing/lua.ts";

function namesOn(value) {
  if (value === null) return [];
  return [...Object.getOwnPropertyNames(value), ...namesOn(Object.getPrototypeOf(value))];
}

const SAMPLES = ["text", 1, true, [], {}, Function, function* () {}];
const NAMES = [...new Set(SAMPLES.flatMap((sample) => namesOn(Object(sample))))].filter((name) => /^\D/.test(name));
const READS = [(name) => `value.${name}`, (name) => `value[key or "${name}"]`, (name) => `value:${name}()`];

test.each(TIERS)("on the %s tier, no name of JavaScript's can be read from a Lua value", (tier) => {
  const lua = new BareLua({ tier });
  const ownNames = lua.run("for name in pairs(string) do console.log(name) end");
  // `repeat` is a keyword.
  const names = NAMES.filter((name) => name !== "repeat" && !ownNames.includes(name));
  const readers = names.flatMap((name) =>
    READS.map((read) => `["${read(name).replaceAll('"', "'")}"] = function(value) return ${read(name)} end`),
  );
  const found = lua.run(`
    local values = {
      function() end, type, table.sort, string.gmatch("", ""), coroutine.wrap(type), coroutine.create(type),
      "text", 1.5, true, {}, setmetatable({}, { __index = {} }), setmetatable({}, { __index = "text" }),
    }
    for code, read in pairs({ ${readers.join(",\n")} }) do
      for at, value in ipairs(values) do
        local ok, got = pcall(read, value)
        if ok and got ~= nil then console.log(code, at) end
      end
    end`);
  expect(names).toContain("prototype");
  expect(found).toEqual([]);
});
