import { existsSync, readdirSync, readFileSync, renameSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { gzipSync, inflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { runMote, startMote, writeFolder } from "../../tooling/testing/cli.ts";
import { decodePng, encodeRgbaPng } from "../pack/image/png.ts";

const GAME = {
  "_tiny.json": JSON.stringify({ name: "Small", id: "small", resolution: { width: 320, height: 180 } }),
  "game.lua": 'require("lib.used")',
  "lib/used.lua": "-- wanted",
};
const UNUSED = [".env", ".git/config", "game_test.lua", "_tiny.stub.lua", "lib/draft.lua", "art/hero.aseprite"];

async function exported(folder) {
  const { stdout, stderr, status } = await runMote(["export", folder]);
  expect([status, stderr]).toEqual([0, ""]);
  const zip = readFileSync(join(folder, "tiny-export.zip"));
  const files = Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes)]));
  return { zip, files, stdout };
}

test("a zip holds the game, a small runtime and the licences, and nothing else of the folder", async () => {
  const extras = Object.fromEntries(UNUSED.map((path) => [path, "-- private"]));
  const { files, stdout } = await exported(writeFolder({ ...GAME, ...extras }));
  expect(Object.keys(files).sort().join(" ")).toBe(
    "icon-192.png icon-512.png index.html licenses.txt manifest.webmanifest mote.js service-worker.js",
  );
  const cartridge = String(
    inflateSync(Buffer.from(/data-version="[^"]+">([^<]+)/.exec(files["index.html"])[1], "base64")),
  );
  expect(cartridge).toContain("-- wanted");
  expect(cartridge).not.toContain("private");
  for (const name of ["Mote", "pixi.js", "fengari", "fflate"])
    expect(String(files["licenses.txt"])).toContain(`\n${name}\n`);
  expect(gzipSync(files["mote.js"]).length).toBeLessThanOrEqual(232_000);
  expect(String(files["mote.js"])).not.toMatch(/WebSocket|SharedArrayBuffer\(|[{,]example:/);
  expect(stdout).toContain("960 x 540");
});

test("the same game gives the same bytes, wherever and whenever it is exported", async () => {
  const both = async (folder) => {
    await runMote(["export", "--html", "game.html"], { cwd: folder });
    return Buffer.concat([(await exported(folder)).zip, readFileSync(join(folder, "game.html"))]);
  };
  const first = await both(writeFolder(GAME));
  const elsewhere = writeFolder(GAME);
  utimesSync(join(elsewhere, "game.lua"), 0, 0);
  vi.stubEnv("TZ", "Pacific/Auckland");
  onTestFinished(() => vi.unstubAllEnvs());
  expect((await both(elsewhere)).equals(first)).toBe(true);
});

test("a script that does not compile fails the export, and leaves the earlier one whole", async () => {
  const folder = writeFolder(GAME);
  const { zip } = await exported(folder);
  writeFolder({ "lib/used.lua": "\nif then" }, folder);
  const { status, stderr } = await runMote(["export"], { cwd: folder });
  expect([status, stderr]).toEqual([1, "lib/used.lua:2: unexpected symbol near 'then'\n"]);
  expect(readFileSync(join(folder, "tiny-export.zip")).equals(zip)).toBe(true);
  expect(readdirSync(folder).sort()).toEqual(["_tiny.json", "game.lua", "lib", "tiny-export.zip"]);
});

test("the game's icon is scaled sharply, and centred on a square", async () => {
  const [red, blue] = [
    [255, 0, 0, 255],
    [0, 0, 255, 255],
  ];
  const icon = encodeRgbaPng({ width: 2, height: 1, rgba: new Uint8Array([...red, ...blue]) });
  const { files } = await exported(writeFolder({ ...GAME, "icon.png": icon }));
  const { rgba, width } = decodePng(files["icon-192.png"], "icon");
  const at = (x, y) => [...rgba.subarray((y * width + x) * 4).subarray(0, 4)];
  expect([at(95, 48), at(96, 143), at(0, 47), at(191, 144)]).toEqual([red, blue, [0, 0, 0, 0], [0, 0, 0, 0]]);
});

test("takes Tiny's flags, and says what stands in for a desktop export", async () => {
  const folder = writeFolder(GAME);
  expect((await runMote(["export", folder, "-p", "web", "--archive", "out/web.zip"])).status).toBe(0);
  expect(readdirSync(join(folder, "out"))).toEqual(["web.zip"]);
  const { status, stderr } = await runMote(["export", folder, "--platform", "desktop", "--exclude-jdk"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("installs as an app")]);
});

test("serve exports a folder and serves that, or a zip, and names a file that is none", async () => {
  const folder = writeFolder(GAME);
  for (const path of [folder, join(folder, "tiny-export.zip")]) {
    const { url, stop } = await startMote(["serve", path, "--port", "0"]);
    onTestFinished(stop);
    expect(await (await fetch(url)).text()).toContain("<title>Small</title>");
    expect((await fetch(`${url}mote.js?1`)).headers.get("content-type")).toContain("javascript");
    expect((await fetch(`${url}game.lua`)).status).toBe(404);
  }
  const { status, stderr } = await runMote(["serve", "game.lua"], { cwd: folder });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^Cannot unzip game.lua: [^\n]+\n$/)]);
});

test("a game with no id gets its own at its first export, and keeps it and its former one when it moves", async () => {
  const folders = [1, 2].map(() => join(writeFolder({ "game/game.lua": "" }), "game"));
  const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "_tiny.json"), "utf8"));
  const [{ files }] = await Promise.all(folders.map(exported));
  const [first, second] = folders.map(manifestOf);
  expect([first.formerId, first.id === second.id]).toEqual(["game", false]);
  expect(String(files["manifest.webmanifest"])).toContain(first.id);
  renameSync(folders[0], `${folders[0]}2`);
  await exported(`${folders[0]}2`);
  expect(manifestOf(`${folders[0]}2`)).toEqual(first);
});

test("run reports what export does, and export lists what it holds only because a name is computed", async () => {
  const cwd = writeFolder({
    "game.lua": 'function late(n)\nrequire("Boss")\nrequire("levels." .. n) end',
    "boss.lua": "",
    "levels/1.lua": "",
    "levels/draft.lua": "local half = (",
    "icon.png": "not a picture",
  });
  const server = await startMote(["run", "--no-open"], { cwd });
  onTestFinished(() => server.stop());
  const [failed, ran] = await Promise.all(
    [["export"], ["run", "--headless", "--frames", "1"]].map((words) => runMote(words, { cwd })),
  );
  const lines = failed.stderr.trim().split("\n");
  expect(lines).toEqual(
    [/^levels.draft.lua:1:/, /^game.lua:2: .*"Boss".*boss.lua/, /icon.png/].map((line) => expect.stringMatching(line)),
  );
  expect([failed.status, ran.status, existsSync(join(cwd, "_tiny.json"))]).toEqual([1, 0, false]);
  for (const line of lines) {
    expect(ran.stderr).toContain(line);
    await expect.poll(server.output).toContain(line);
  }
  rmSync(join(cwd, "icon.png"));
  renameSync(join(cwd, "boss.lua"), join(cwd, "Boss.lua"));
  expect((await runMote(["export"], { cwd })).stdout).toMatch(
    /^game.lua:3: this name is computed.*\n {2}levels.1.lua\nGave/,
  );
});
