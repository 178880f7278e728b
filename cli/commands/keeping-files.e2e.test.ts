// No command may lose what an author has made: not by a slip in a path, not beside another command, not when killed.
import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { encodeWav } from "../../engine/devices/sound/wav.ts";
import { MOTE, runMote, writeFolder } from "../../tooling/testing/cli.ts";
import { pngOf } from "../../tooling/testing/pictures.ts";

const KILLER = fileURLToPath(new URL("../../tooling/testing/killed-midway.mjs", import.meta.url));
const GAME = {
  "_tiny.json":
    '{ "name": "Kept", "id": "kept", "spritesheets": ["hero.png"], "resolution": { "width": 8, "height": 8 } }',
  "game.lua": "function _draw() gfx.cls(3) end",
  "game_test.lua": 'test("draws", function() tap("a") expect_screen("first") end)',
  "hero.png": pngOf(["23"]),
  "art/sketch.png": pngOf(["32"]),
  "art/walk.gif": "GIF89a;",
  "art/hit.wav": encodeWav(new Int16Array(44_100), 1),
  "inputs.json": '[{ "frame": 1, "down": "a" }]',
  "notes.html": "<p>mine",
};
const HEADLESS = ["run", "--headless", "--frames", "2"];

/** What an author sees in a folder. */
function contents(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => !name.endsWith(".tmp"));
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), "latin1")]));
}

test.concurrent.each([
  [["record", "--input", "inputs.json", "-o", "inputs.json"]],
  [["record", "-o", "game_test.lua"]],
  [["record", "-o", "art/walk.gif"]],
  [[...HEADLESS, "--screenshot", "art/sketch.png"]],
  [[...HEADLESS, "--wav", "art/hit.wav"]],
  [["export", "--html", "notes.html"]],
  [["export", "--archive", "hero.png"]],
])("%j replaces nothing", async (words) => {
  const folder = writeFolder(GAME);
  const before = contents(folder);
  const { status, stderr } = await runMote(words, { cwd: folder });
  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining(`${words.at(-1)} exists, and this command did not make it`),
  ]);
  expect(contents(folder)).toEqual(before);
});

test("commands that run at once all have their way", async () => {
  const folder = writeFolder({ "game.lua": "" });
  const scripts = ["a", "b", "c", "d", "e", "f"].map((name) => `${name}.lua`);
  const commands = [...scripts.map((script) => ["add", script]), ["add", "a.lua"], ["update", "--zoom", "5"]];
  const results = await Promise.all(commands.map((words) => runMote(words, { cwd: folder })));
  const manifest = JSON.parse(readFileSync(join(folder, "_tiny.json"), "utf8"));
  expect([manifest.scripts.toSorted(), manifest.zoom]).toEqual([[...scripts, "game.lua"], 5]);
  expect(results.map(({ status }) => status).sort()).toEqual([0, 0, 0, 0, 0, 0, 0, 1]);
  expect(readdirSync(folder).sort()).toEqual(["_tiny.json", "game.lua"]);
});

/** Gives whether the command came to its nth change. */
function killedAt(change, words, cwd) {
  const env = { ...process.env, KILL_AT: String(change) };
  return new Promise((resolve) => {
    execFile(process.execPath, ["--import", KILLER, MOTE, ...words], { cwd, env }, (error) =>
      resolve(error?.signal === "SIGKILL"),
    );
  });
}

// `again` is for a command that replaces its own earlier result.
test.concurrent.each([
  { words: ["add", "art/sketch.png"] },
  { words: ["resources", "--delete", "hero.png"] },
  { words: ["update", "--zoom", "4"] },
  { words: ["palette", "art/sketch.png", "--palette"] },
  { words: ["export", "--archive", "out.zip"], again: true },
  { words: ["export", "--html", "out.html"], again: true },
  { words: ["record", "-f", "2", "-o", "out.gif"], again: true },
  { words: [...HEADLESS, "--screenshot", "out.png", "--wav", "out.wav"], again: true },
  { words: ["test", "--update"], again: true },
  { words: ["create", "new", "--yes"], stride: 3 },
])("$words, killed at any change, leaves each file whole and can run again", async ({ words, again, stride = 1 }) => {
  const start = writeFolder(GAME);
  if (again) expect(await runMote(words, { cwd: start })).toMatchObject({ status: 0 });
  writeFolder({ "game.lua": "function _draw() gfx.cls(9) end" }, start);
  const copy = () => {
    const folder = writeFolder({});
    cpSync(start, folder, { recursive: true });
    return folder;
  };
  const withoutNewId = (files) => ({
    ...files,
    "new/_tiny.json": files["new/_tiny.json"]?.replace(/"id": "[^"]+"/, ""),
  });
  const states = [];
  let folder = copy();
  for (let change = 1; await killedAt(change, words, folder); change += stride, folder = copy()) states.push(folder);
  const [before, after] = [start, folder].map((it) => withoutNewId(contents(it)));
  expect(states.length).toBeGreaterThan(1);
  expect(after).not.toEqual(before);
  for (const state of states) {
    const found = withoutNewId(contents(state));
    for (const name of Object.keys({ ...before, ...found }))
      expect([before[name], after[name]], name).toContain(found[name]);
  }
  const last = states.at(-1);
  // Rather than wait for it to grow old.
  if (existsSync(join(last, "._tiny.json.lock"))) utimesSync(join(last, "._tiny.json.lock"), 0, 0);
  expect(await runMote(words, { cwd: last })).toMatchObject({ status: 0 });
  expect(withoutNewId(contents(last))).toEqual(after);
});
