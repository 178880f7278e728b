import { describe, expect, it } from "vitest";
import { cartridgeOf } from "../../tooling/testing/game.ts";
import { States } from "../console/states.ts";
import { KEYS, keyEvent } from "../devices/input/keys.ts";
import { MemoryStorage } from "../devices/saves/storage.ts";
import { codeSwapper } from "../lua/reload/swapper.ts";
import { Replay } from "./replay.ts";
import { Run } from "./run.ts";

/** A host whose clock moves on by a millisecond whenever it is read, so that states are kept every few ticks. */
function listener(more = {}) {
  let time = 0;
  const heard = [];
  const note = (value) => heard.push(value);
  const host = {
    now: () => time++,
    timeoutSeconds: 1e9,
    log: note,
    warn: note,
    error: note,
    message: note,
    codeSwapper,
  };
  return { heard, host: { ...host, ...more } };
}

function start(source, { tier = "compiled", saves = {}, options = {}, ...more } = {}) {
  const { heard, host } = listener(more);
  const real = new MemoryStorage(saves);
  const session = {
    heard,
    real,
    cartridge: cartridgeOf(source, options),
    play(ticks) {
      for (let tick = 0; tick < ticks; tick++) {
        session.run.console.tick();
        session.run.console.draw((tick * 0.37) % 1);
      }
    },
    tap(key) {
      for (const down of [true, false]) session.run.console.send(keyEvent(KEYS[key], down));
    },
    save(from, to) {
      source = source.replace(from, to);
      session.cartridge = { ...session.cartridge, sources: new Map([["game.lua", source]]) };
      session.run.console.reload(session.cartridge);
    },
    goTo(tick, { fromStart = false } = {}) {
      session.run.depart();
      if (fromStart || !session.run.canReach(tick)) session.run = session.run.withLatestCode(host);
      session.run.preview(tick);
      Array.from(session.run.seek(tick));
      session.run.arrive();
    },
    /** The saved recording, played as `--input` would. */
    replayed(ticks = session.run.length) {
      const other = listener();
      const file = JSON.parse(JSON.stringify(session.run.recording()));
      const replay = new Replay(session.cartridge, file, other.host);
      while (replay.frame < ticks) replay.step();
      return { heard: other.heard, pixels: replay.console.graphics.screen.pixels };
    },
  };
  session.run = Run.live(session.cartridge, { ...host, tier, seed: 3, storage: real });
  return session;
}

// At this speed the first pit is cleared and the second is not. Twice as fast from the start, the first is not.
const RUNNER = `local SPEED, x, air, fallen = 1, 0, 0, false
function _update()
  if fallen then return end
  x, air = x + SPEED, ctrl.pressed(keys.z) and 10 or air - 1
  fallen = air <= 0 and (x > 42 and x < 48 or x > 105 and x < 116)
  if fallen then console.log("fell at", x) elseif tiny.frame == 120 then console.log("cleared") end
end`;

describe("a fix that doubles the run speed", () => {
  function fixed() {
    const session = start(RUNNER);
    for (const ticks of [39, 58]) {
      session.play(ticks);
      session.tap("z");
    }
    session.play(40);
    expect(session.heard.splice(0)).toEqual(["fell at 108"]);
    return session;
  }

  it.each(["before", "after"])("saved %s going back, clears the jump each time and in the recording", (when) => {
    const session = fixed();
    const save = () => session.save("air, fallen = 1", "air, fallen = 2");
    if (when === "before") {
      save();
      session.play(30);
    }
    session.goTo(97);
    if (when === "after") save();
    expect(session.replayed().heard).toEqual(["cleared"]);
    session.play(40);
    expect(session.run.checks.differsAt).toBe(110);
    session.goTo(97);
    session.play(40);
    expect(session.run.checks.differsAt).toBeUndefined();
    expect([session.heard, session.replayed().heard]).toEqual([["cleared", "cleared"], ["cleared"]]);
  });

  it("falls in earlier when everything is replayed with it, which is said", () => {
    const session = fixed();
    session.save("air, fallen = 1", "air, fallen = 2");
    session.goTo(97, { fromStart: true });
    expect(session.run.checks.differsAt).toBe(30);
    expect(session.replayed().heard).toEqual(["fell at 44"]);
  });

  it("leaves the run as it was played while it is only looked at", () => {
    const session = fixed();
    session.save("air, fallen = 1", "air, fallen = 2");
    for (const tick of [1, 20, 97]) session.goTo(tick);
    session.play(40);
    expect(session.heard).toEqual(["cleared"]);
  });
});

it.each(["compiled", "fengari"])("says nothing of a save that changes nothing, on the %s tier", (tier) => {
  const session = start("function _update() gfx.pset(tiny.frame, math.rnd(40), 3) end -- old", { tier });
  session.play(60);
  session.save("old", "new");
  session.goTo(50, { fromStart: tier === "compiled" });
  expect(session.run.checks.differsAt).toBeUndefined();
  session.save("3)", "4)");
  session.goTo(45, { fromStart: tier === "compiled" });
  expect(session.run.checks.differsAt).toBe(10);
});

it("sends no line or sound again on the way to a tick, and no message or save when it is watched", () => {
  const sounds = [];
  const source = `function _update()
    if tiny.frame == 10 then sound.play({ note = "C4", duration = 1, loop = true }) end
    if tiny.frame == 20 then
      floppy.put("runs", floppy.get("runs") + 1) page.send("buy") console.log(floppy.get("runs"))
    end
  end`;
  const sound = { beginTick() {}, send: (command) => sounds.push(command) };
  const session = start(source, { saves: { "test-runs": "5" }, sound });
  session.play(40);
  expect([session.heard.splice(0).length, sounds.splice(0).length]).toEqual([2, 1]);
  session.goTo(30, { fromStart: true });
  expect(session.heard).toEqual([]);
  expect(sounds).toMatchObject([{ kind: "silence" }, { kind: "play", loop: true, offset: 21 * 735 }]);
  session.goTo(15);
  session.play(10);
  expect([session.heard, session.real.writes, session.real.read("test-runs")]).toEqual([["6"], 1, "6"]);
});

it("replays what a page that could go online showed, on a host that cannot", () => {
  const session = start("function _draw(alpha) gfx.cls(net.available() and 2 or 3) end", { canGoOnline: true });
  session.play(30);
  expect(session.replayed().heard).toEqual([]);
});

it("gives a run that goes another way the saves as they were, and records them", () => {
  const source = `function _update() if tiny.frame == 20 then floppy.put("made", 1) end end`;
  const session = start(source, { saves: { "test-unread": "7" } });
  session.play(30);
  session.goTo(10);
  session.save('floppy.put("made", 1)', 'console.log(floppy.get("made"), floppy.get("unread"))');
  session.play(20);
  expect([session.heard, session.replayed().heard]).toEqual([["nil 7"], ["nil 7"]]);
});

it("takes an edited data file into the state that it goes back to, and into the recording", () => {
  const options = (speed) => ({ manifest: { data: ["a.json"] }, files: { "a.json": `{ "speed": ${speed} }` } });
  const source = `function _init() a, x = data.load("a.json"), 0 end
    function _update() x = x + a.speed if tiny.frame == 30 then console.log(x) end end`;
  const session = start(source, { options: options(1) });
  session.play(30);
  session.cartridge = cartridgeOf(source, options(2));
  session.run.console.reload(session.cartridge);
  session.goTo(20);
  session.play(10);
  expect([session.heard, session.replayed().heard]).toEqual([["30", "40"], ["40"]]);
});

// It never clears the screen, its draw changes the game, and things come and go.
const BUSY = `local STEP, things, drawn = 1, {}, 0
local spawn = coroutine.wrap(function() while true do things[#things + 1] = { age = 0 } coroutine.yield() end end)
function _update()
  if math.rnd(3) == 1 or ctrl.pressed(keys.z) then spawn() end
  if ctrl.pressed(keys.z) then floppy.put("taps", (floppy.get("taps") or 0) + 1) end
  for at = #things, 1, -1 do
    things[at].age = things[at].age + STEP
    if things[at].age > 90 then table.remove(things, at) end
  end
end
function _draw(alpha)
  drawn = drawn + 1
  for at, thing in ipairs(things) do gfx.pset(thing.age % 64 + alpha, (at + drawn) % 48, (math.rnd(3) + (floppy.get("taps") or 0)) % 9) end
end`;

it.each([1, 2, 3, 4])("after any jumps, saves and takeovers, is what its recording gives (seed %i)", (seed) => {
  const random = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  const session = start(BUSY);
  // So little that most states are thinned out, and jumps begin with a rough picture.
  session.run.kept.budget = 600_000;
  session.play(400);
  for (let turn = 0; turn < 30; turn++) {
    const { run } = session;
    if (random(2) === 0) session.goTo(1 + random(run.length));
    if (random(4) === 0) {
      session.save(/drawn = \d, \{/, `drawn = ${1 + random(3)}, {`);
      run.console.redraw();
    }
    if (run.mode !== "live" && (run.position === run.length || random(5) === 0)) run.takeOver();
    session.tap("z");
    session.play(1 + random(150));
    const { heard, pixels } = session.replayed(run.position);
    expect([heard, session.heard]).toEqual([[], []]);
    expect(Buffer.compare(run.console.graphics.screen.pixels, pixels)).toBe(0);
  }
});

it("keeps within its budget, and goes to any tick by a short way", () => {
  const session = start(BUSY);
  const { kept, console } = session.run;
  const hashes = new Map();
  for (let tick = 500; tick <= 4000; tick += 500) {
    session.play(500);
    hashes.set(tick, States.of(console).hash());
  }
  kept.budget = kept.memory / 2;
  session.play(50);
  expect(kept.memory).toBeLessThanOrEqual(kept.budget);
  expect(kept.count).toBeGreaterThan(100);
  let links = 0;
  for (let at = kept.kept[1].snapshot; at.next; at = at.next) links++;
  expect(links).toBeLessThan(20);
  for (const tick of [500, 4000, 1500, 3500, 1000]) {
    session.goTo(tick);
    expect(States.of(console).hash()).toBe(hashes.get(tick));
  }
});
