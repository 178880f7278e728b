// What must hold in Chromium, Firefox and WebKit alike.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import fc from "fast-check";
import { decode } from "fast-png";
import { unzipSync } from "fflate";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { chooseRecording } from "../../cli/headless/session.ts";
import { installedPath } from "../../cli/installation.ts";
import { encodeCartridge } from "../../cli/pack/encode.ts";
import { Packer } from "../../cli/pack/packer.ts";
import { KEYS, keyEvent } from "../../engine/devices/input/keys.ts";
import { inEachBrowser } from "../testing/browsers/each.ts";
import { probed, withProbe } from "../testing/browsers/probe.ts";
import { bundleAs, bytesLiteral, openScripts } from "../testing/browsers/scripts.ts";
import { runMote, writeFolder } from "../testing/cli.ts";
import { oneNoteSounds } from "../testing/sample-files.ts";
import { serveFiles } from "../testing/static-host.ts";
import { outcomeOf } from "./outcome.ts";

const TICKS_PER_KEY = 8;
const MASHED = fc.sample(fc.constantFrom("left", "right", "up", "down", "space", "z", "x"), { seed: 1, numRuns: 24 });
const MASH = ["space", "enter", ...MASHED].flatMap((name, turn) => [
  { frame: 2 + turn * TICKS_PER_KEY, ...keyEvent(KEYS[name], true) },
  { frame: (turn + 1) * TICKS_PER_KEY, ...keyEvent(KEYS[name], false) },
]);

/** A chessboard of red and blue, which any smoothing turns purple. */
const GAME = `console.log("started", floppy.get("best"))
function _update()
  if ctrl.pressed(keys.down) then sound.sfx(0, true) console.log("down") end
  if ctrl.pressed(keys.s) then floppy.put("best", 12) console.log("saved") end
end
function _draw()
  for y = 0, 31 do for x = 0, 63 do gfx.pset(x, y, 1 + (x + y) % 2) end end
end`;

/** Logs how deep each kind of call gets, and then fills memory. */
const TO_THE_LIMITS = `local depth
local object = setmetatable({}, {
  __index = function(self, key) depth = depth + 1 return self[key] + 1 end,
  __tostring = function(self) depth = depth + 1 return tostring(self) .. "" end,
})
local function plain(...) depth = depth + 1 return 1 + plain(1, 2) end
local function resumed() depth = depth + 1 coroutine.wrap(resumed)() end
local recursions = { plain, resumed, function() return object.x end, function() tostring(object) end }
local kept = {}
function _update()
  depth = 0
  if recursions[tiny.frame] then console.log(select(2, pcall(recursions[tiny.frame])), depth) return end
  kept[#kept + 1] = ("x"):rep(5e7)
  console.log(#kept)
end`;

async function exportOf(id) {
  const manifest = { id, resolution: { width: 64, height: 32 }, colors: ["#ff0000", "#0000ff"], sound: "game.sfx" };
  const cwd = writeFolder({
    "_tiny.json": JSON.stringify(manifest),
    "game.sfx": oneNoteSounds("beep"),
    "game.lua": GAME,
  });
  await Promise.all([runMote(["export"], { cwd }), runMote(["export", "--html", "game.html"], { cwd })]);
  const site = unzipSync(readFileSync(join(cwd, "tiny-export.zip")));
  site["index.html"] = Buffer.from(withProbe(Buffer.from(site["index.html"]).toString()));
  const single = writeFolder({ "game.html": withProbe(readFileSync(join(cwd, "game.html"), "utf8")) });
  return {
    site: Object.fromEntries(Object.entries(site).map(([path, bytes]) => [`/42/${path}`, bytes])),
    file: pathToFileURL(join(single, "game.html")).href,
  };
}

async function host(files) {
  const { origin, close } = await serveFiles(files);
  onTestFinished(close);
  return origin;
}

const foldersIn = (root, mark) =>
  readdirSync(root)
    .filter((name) => existsSync(join(root, name, mark)))
    .map((name) => [name, join(root, name)]);
const games = [...foldersIn(import.meta.dirname, "case.json"), ...foldersIn(installedPath("carts"), "_tiny.json")];

/** A conformance case plays as its files say, and an example under a fixed run of keys. */
async function playInNode(folder) {
  const file = (name) => (existsSync(join(folder, name)) ? join(folder, name) : undefined);
  const cartridge = encodeCartridge((await new Packer(folder).pack()).cartridge);
  const recording = await chooseRecording({ input: file("input.json") }, expect.unreachable);
  if (!file("case.json")) recording.input = MASH;
  const { frames } = file("case.json")
    ? JSON.parse(readFileSync(file("case.json"), "utf8"))
    : { frames: MASH.at(-1).frame };
  const call = `games.outcomeOf(${bytesLiteral(cartridge)}, ${JSON.stringify(recording)}, ${frames})`;
  return { call, outcome: await outcomeOf(cartridge, recording, frames) };
}

const inNode = new Map();
let exported: Awaited<ReturnType<typeof exportOf>>;
let script: string;
beforeAll(async () => {
  [exported, script] = await Promise.all([
    exportOf("chess"),
    bundleAs("games", new URL("outcome.ts", import.meta.url)),
  ]);
});

inEachBrowser((driver, browser) => {
  const logs = (line) => expect.poll(async () => (await probed(driver())).log).toContain(line);
  async function press(key) {
    await driver().key(key, true);
    await driver().key(key, false);
  }
  async function countPixels(counts) {
    const { data, channels } = decode(await driver().screenshot());
    let count = 0;
    for (let at = 0; at < data.length; at += channels) if (counts(data[at], data[at + 1], data[at + 2])) count++;
    return count;
  }
  const isRed = (red, green, blue) => red === 255 && green === 0 && blue === 0;

  /** `takeKeys` does what a player must before the game has the keyboard. */
  async function playsAt(url, takeKeys = async () => {}) {
    await driver().goto(url);
    await logs("started nil");
    await takeKeys();
    await press("ArrowDown");
    await logs("down");
    await expect.poll(async () => (await probed(driver())).loudest).toBeGreaterThan(0.05);
    expect((await probed(driver())).sources).toEqual(["AudioWorkletNode"]);
    await press("s");
    await logs("saved");
    await driver().goto(url);
    await logs("started 12");
  }

  test("an export from a server takes keys, sounds and keeps a save, and its picture is sharp", async () => {
    await playsAt(`${await host(exported.site)}/42/index.html`);
    await expect.poll(() => countPixels(isRed)).toBeGreaterThan(100_000);
    expect(await countPixels((red, green, blue) => red > 16 && green === 0 && blue > 16)).toBe(0);
  });

  test("so does one from disk", () => playsAt(exported.file));

  test("so does one in another site's frame, which asks for a click whenever it has no keys", async () => {
    const frame = `<iframe src="${await host(exported.site)}/42/index.html" width="512" height="256"></iframe>`;
    const page = `<body style="margin: 0">${frame}<input style="position: absolute; left: 10px; top: 400px">`;
    const portal = await host({ "/portal.html": withProbe(page) });
    const redPixels = expect.poll(() => countPixels(isRed));
    const wholeBoard = (512 * 256) / 2;
    const asksForClick = () => redPixels.toSatisfy((count) => count > wholeBoard / 2 && count < wholeBoard);
    await playsAt(`${portal.replace("127.0.0.1", "localhost")}/portal.html`, async () => {
      if (browser !== "WebKit") {
        await redPixels.toBe(wholeBoard);
        await driver().click(20, 410);
      }
      await asksForClick();
      await driver().click(256, 128);
      await redPixels.toBe(wholeBoard);
    });
  });

  describe("the same pixels and log as in Node", () => {
    beforeAll(() => openScripts(driver(), [script]));
    test.each(games)("%s", async (name, folder) => {
      if (!inNode.has(name)) inNode.set(name, await playInNode(folder));
      const { call, outcome } = inNode.get(name);
      expect(await driver().run(call)).toEqual(outcome);
    });

    test("the depth of calls and the limit on memory", async () => {
      const folder = () => writeFolder({ "game.lua": TO_THE_LIMITS, "case.json": '{ "frames": 20 }' });
      if (!inNode.has("limits")) inNode.set("limits", await playInNode(folder()));
      const { call, outcome } = inNode.get("limits");
      expect(outcome.lines.filter((line) => line.includes("stack overflow"))).toHaveLength(4);
      expect(outcome.lines.at(-1)).toContain("not enough memory");
      expect(await driver().run(call)).toEqual(outcome);
    });
  });
});
