import { expect, test } from "vitest";
import { MemoryStorage } from "../../engine/devices/saves/storage.ts";
import { readBackup, writeBackup } from "./backup.ts";
import { GameStorage } from "./game-storage.ts";

const MANIFEST = { name: "Cave", id: "cave", formerId: "game" };

function open(entries, id = "cave") {
  const real = entries instanceof MemoryStorage ? entries : new MemoryStorage(entries);
  real.keys = () => [...real.entries.keys()];
  const heard = [];
  const note = (what) => heard.push(what);
  return {
    real,
    heard,
    storage: new GameStorage({ manifest: () => ({ ...MANIFEST, id }), warn: note, troubled: note }, real),
  };
}

test("a damaged save is kept aside before it is written over, read or not, and each one apart", () => {
  const { real, heard, storage } = open({ "cave-a": '{"gold":9', "cave-b": "[1," });
  expect(storage.read("cave-a")).toBe('{"gold":9');
  storage.write("cave-a", "1");
  storage.write("cave-b", "2");
  real.write("cave-b", "[2,");
  storage.write("cave-b", "3");
  const aside = [...real.entries].filter(([key]) => key.startsWith("mote:damaged:"));
  expect(aside.map(([, text]) => text)).toEqual(['{"gold":9', "[1,", "[2,"]);
  expect(heard.slice(0, 2)).toEqual([expect.stringContaining('aside, under "mote:damaged:cave-a"'), "damaged"]);
});

test("with no room to keep it aside, it stays where it is, and the new save can still be downloaded", () => {
  const { real, heard, storage } = open({ "cave-a": "{" });
  const write = real.write.bind(real);
  real.write = (key, text) => (real.entries.has(key) ? write(key, text) : expect.unreachable());
  expect(storage.read("cave-a")).toBe("{");
  expect(() => storage.write("cave-a", "1")).toThrow();
  expect([real.read("cave-a"), storage.read("cave-a"), [...storage.saves()], heard]).toEqual([
    "{",
    "1",
    [["a", "1"]],
    ["unstored"],
  ]);
});

test("a download holds the game's saves, old ones too, and none of a neighbour's", () => {
  const { real, storage } = open({
    "game-a": "1",
    "game-b": "2",
    "cave-b": "3",
    "cave:settings": "{}",
    "other-a": "4",
  });
  open(real, "cave-run").storage.write("cave-run-best", "5");
  const text = writeBackup(MANIFEST, storage.saves());
  expect(Object.fromEntries(readBackup(text, MANIFEST))).toEqual({ a: "1", b: "3" });
});

const FILE = { format: "mote-saves", version: 1, id: "cave", saves: { a: "1" } };

test.each([
  ["", "not a file of saves"],
  ["null", "not a file of saves"],
  [JSON.stringify(FILE).slice(0, -2), "not a file of saves"],
  [JSON.stringify({ ...FILE, saves: { a: "{" } }), "not a file of saves"],
  [JSON.stringify({ ...FILE, saves: "1" }), "not a file of saves"],
  [JSON.stringify({ ...FILE, id: "other" }), "another game's"],
  [JSON.stringify({ ...FILE, version: 2 }), "later version"],
])("%s is not restored", (text, reason) => {
  expect(readBackup(text, MANIFEST)).toContain(reason);
});
