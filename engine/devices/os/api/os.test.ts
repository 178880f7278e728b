import { describe, expect, test } from "vitest";
import { cartridgeOf, runGame, TestGame, TIERS } from "../../../../tooling/testing/game.ts";
import { BareLua } from "../../../../tooling/testing/lua.ts";
import { Recorder } from "../../../timeline/recorder.ts";
import { Replay } from "../../../timeline/replay.ts";
import { MemoryStorage } from "../../saves/storage.ts";

/** 31 December 2026, 23:59:59 in India. */
const startDate = { seconds: 1_798_741_799, zoneMinutes: 330 };

describe.each(TIERS)("on the %s tier", (tier) => {
  const lua = new BareLua({ tier });

  // As Lua 5.4 answers in UTC.
  test.each([
    ["os.time(), os.date()", "946728000 Sat Jan  1 12:00:00 2000"],
    [
      'os.date("%a %A %b %B %C %d %e %H %I %j %m %M %p %S %y %Y", 1e9)',
      "Sun Sunday Sep September 20 09  9 01 01 252 09 46 AM 40 01 2001",
    ],
    [
      'os.date("%D|%F|%r|%R|%T|%x|%X|%%|%Ey|%z", 0)',
      "01/01/70|1970-01-01|12:00:00 AM|00:00|00:00:00|01/01/70|00:00:00|%|70|+0000",
    ],
    [
      'os.date("%G %g %V %u %U %W %w", 1609632000), os.date("%G %V %U %W", 1735516800)',
      "2020 20 53 7 01 00 0 2025 01 52 53",
    ],
    [
      "os.time{ year = 2024, month = 14, day = 0 }, os.time{ year = 50, month = 1, day = 1, hour = 0 }",
      "1738324800 -60589296000",
    ],
    ['os.time(os.date("*t", 123456789)), os.date("*t", 0).wday, os.difftime(7, 2)', "123456789 5 5"],
  ])("%s", (expressions, shown) => expect(lua.show(expressions)).toBe(shown));

  test.each([
    ['os.date("%Q")', "invalid conversion specifier '%Q'"],
    ['os.date("%c", 1e300)', "the time is out of range"],
    ["os.time{ year = 2000 }", "month: number expected, got nil"],
    ["os.time{ year = 1e9, month = 1, day = 1 }", "the date is out of range"],
  ])("%s is an error", (source, message) => expect(lua.attempt(source).error).toContain(message));
});

test("the clock starts at the host's date, in its zone, and moves by ticks", () => {
  const source = `function _update()
    if tiny.frame % 30 == 0 then console.log(os.clock(), os.date("%F %T %z"), os.date("!%T"), os.time(os.date("*t")) == os.time()) end
  end`;
  expect(runGame(source, { startDate, frames: 60 }).log).toEqual([
    "0.5 2026-12-31 23:59:59 +0530 18:29:59 true",
    "1 2027-01-01 00:00:00 +0530 18:30:00 true",
  ]);
});

test("a replay has the recorded date, or the fixed one if the recording has none", () => {
  const cartridge = cartridgeOf('console.log(os.date("%F %R"))');
  const recorder = new Recorder(new MemoryStorage());
  const game = new TestGame(cartridge, { startDate, recorder }).play();
  const recording = JSON.parse(JSON.stringify(recorder.recording(game.console)));
  const heard = [];
  const host = {
    now: () => 0,
    timeoutSeconds: 1,
    log: (line) => heard.push(line),
    startDate: { seconds: 0, zoneMinutes: 0 },
  };
  new Replay(cartridge, recording, host).step();
  new Replay(cartridge, { ...recording, startDate: undefined }, host).step();
  expect([...game.log, ...heard]).toEqual(["2026-12-31 23:59", "2026-12-31 23:59", "2000-01-01 12:00"]);
});
