import { expect, test } from "vitest";
import { BareLua } from "../../tooling/testing/lua.ts";

/** The watchdog's measure of a device is one look at the clock for each round of its work. */
const FAST_DESKTOP = 1 / 60;

/** The limit at which a call is stopped, on a clock that moves a second at each `console.log`. */
function limitFor(source, { slowness, ...options }) {
  let time = 0;
  const lua = new BareLua({
    now: () => (time += slowness * FAST_DESKTOP),
    timeoutSeconds: 3,
    adaptsTimeout: true,
    ...options,
  });
  lua.log = () => {
    time += 1000;
  };
  return Number(/more than (\d+) s/.exec(lua.attempt(source).error)[1]);
}

const WORK = "console.log() for i = 1, 2e4 do end";

test.each([
  [{ slowness: 0.5 }, 3],
  [{ slowness: 9.9 }, 30],
  [{ slowness: 9.9, adaptsTimeout: false }, 3],
  [{ slowness: 1.9, timeoutSeconds: 10 }, 10],
  [{ slowness: 500 }, 180],
  [{ slowness: 0.499, tier: "fengari" }, 90],
])("a slow device, or the interpreter, is given longer: %j", (options, seconds) => {
  expect(limitFor(`while not done do ${WORK} end`, options)).toBe(seconds);
});

test.each([
  [`while true do ${WORK} end`, 3],
  [`while true do pcall(function() ${WORK} end) end`, 3],
  [`while true do ${WORK} if done then break end end`, 90],
  [`pcall(function() while true do ${WORK} end end)`, 90],
])("the interpreter is given no longer for a loop with no way out: %s", (source, seconds) => {
  expect(limitFor(source, { slowness: 0.499, tier: "fengari" })).toBe(seconds);
});
