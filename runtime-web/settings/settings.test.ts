import fc from "fast-check";
import { expect, test } from "vitest";
import { MemoryStorage, type SaveStorage } from "../../engine/devices/saves/storage.ts";
import { SettingsStore } from "./settings.ts";

const open = (storage: SaveStorage, id = "game") => new SettingsStore(storage, id, () => {});
const stored = (text: string) => new MemoryStorage({ "game:settings": text });
const DEFAULTS = open(new MemoryStorage()).current;

test("settings last, for each game apart, and name their format", () => {
  const storage = new MemoryStorage();
  const changes = {
    volume: 0.3,
    scaling: "fit",
    steering: "tilt",
    places: { "steer upright": [0.2, 0.8] },
    gamepads: { Pad: { south: "a6-" } },
    keyboard: [{}, { east: "KeyH", "action jump": "KeyU" }, ...DEFAULTS.keyboard.slice(2)],
    actions: { jump: { code: "KeyJ", button: "north" } },
  } as const;
  open(storage).change(changes);
  expect(open(storage).current).toEqual({ ...DEFAULTS, ...changes });
  expect(open(storage, "other").current).toEqual(DEFAULTS);
  expect(JSON.parse(storage.read("game:settings")).version).toBe(1);
});

test("a damaged value loses only itself", () => {
  const text =
    '{"version":1,"volume":7,"muted":true,"steering":"wheel","keyboard":[{"up":4,"down":"KeyK","odd":"KeyO"}]}';
  expect(open(stored(text)).current).toEqual({
    ...DEFAULTS,
    muted: true,
    keyboard: [{ down: "KeyK" }, ...DEFAULTS.keyboard.slice(1)],
  });
  for (const broken of ["", "{", "null", "[]", "7"]) expect(open(stored(broken)).current).toEqual(DEFAULTS);
});

test("whatever is stored, what is read comes back the same", () => {
  const fields = Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, fc.jsonValue()]));
  const property = fc.property(fc.record(fields), (junk) => {
    const storage = stored(JSON.stringify({ ...junk, version: 1 }));
    const first = open(storage);
    first.change({});
    expect(open(storage).current).toEqual(first.current);
  });
  fc.assert(property, { seed: 1 });
});

test("settings from a later version are not overwritten", () => {
  const storage = stored('{"version":2,"volume":0}');
  const settings = open(storage);
  settings.change({ muted: true });
  expect(settings.current).toEqual({ ...DEFAULTS, muted: true });
  expect(storage.read("game:settings")).toBe('{"version":2,"volume":0}');
});

test("with storage blocked, a choice holds for the visit", () => {
  const refuse = () => {
    throw new Error("blocked");
  };
  const settings = open({ read: refuse, write: refuse });
  settings.change({ volume: 0.5 });
  expect(settings.current.volume).toBe(0.5);
});

test("two tabs keep each other's choices", () => {
  const storage = stored('{"version":1,"places":{"old":[0,0]}}');
  const [first, second] = [open(storage), open(storage)];
  const withKey = ({ current }, key) => current.keyboard.with(0, { ...current.keyboard[0], ...key });
  first.change({ volume: 0.2, gamepads: { One: { south: "b1" } }, keyboard: withKey(first, { up: "KeyI" }) });
  second.change({
    muted: true,
    gamepads: { Two: { south: "b2" } },
    keyboard: withKey(second, { down: "KeyK" }),
    places: {},
  });
  expect(open(storage).current).toEqual({
    ...DEFAULTS,
    volume: 0.2,
    muted: true,
    gamepads: { One: { south: "b1" }, Two: { south: "b2" } },
    keyboard: DEFAULTS.keyboard.with(0, { up: "KeyI", down: "KeyK" }),
  });
});

test("settings under a former id carry over", () => {
  const storage = stored('{"version":1,"volume":0.4}');
  new SettingsStore(storage, "new", () => {}, "game").change({ muted: true });
  expect(open(storage, "new").current).toEqual({ ...DEFAULTS, volume: 0.4, muted: true });
});
