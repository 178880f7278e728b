import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GifReader } from "omggif";
import { expect, it } from "vitest";
import { runMote, writeFolder } from "../../tooling/testing/cli.ts";
import { decodePng } from "../pack/image/png.ts";

const MANIFEST = { resolution: { width: 70, height: 2 }, colors: ["#000000", "#ff0000"], scripts: ["game.lua"] };
/** A red bar as long as the count of ticks, up to 60. */
const GAME = "function _update() if tiny.frame <= 60 then gfx.pset(tiny.frame - 1, 0, 2) end end";
const gameWith = (manifest, files) =>
  writeFolder({ "_tiny.json": JSON.stringify({ ...MANIFEST, ...manifest }), "game.lua": GAME, ...files });
const barLength = (rgba) => rgba.filter((value, i) => i % 4 === 0 && value === 255).length;

it("writes a looping GIF in which each tick shows at its own time", async () => {
  const folder = gameWith();
  expect((await runMote(["record", folder, "--headless", "-d", "2"])).status).toBe(0);
  const gif = new GifReader(readFileSync(join(folder, "recording.gif")));
  const rgba = new Uint8Array(gif.width * gif.height * 4);
  let hundredths = 0;
  for (let frame = 0; frame < gif.numFrames(); frame++) {
    gif.decodeAndBlitFrameRGBA(frame, rgba);
    expect(Math.abs(barLength(rgba) - 1 - hundredths * 0.6)).toBeLessThanOrEqual(1);
    expect(gif.frameInfo(frame).delay).toBeGreaterThanOrEqual(2);
    hundredths += gif.frameInfo(frame).delay;
  }
  expect([hundredths, barLength(rgba), gif.loopCount()]).toEqual([200, 60, 0]);
});

it.each([
  [[], 9],
  [["--include-boot"], 5],
])("counts --frames from the end of the boot script, with %j", async (flags, length) => {
  const folder = gameWith(
    { bootScript: "boot.lua" },
    { "boot.lua": "function _update() if tiny.frame == 4 then tiny.exit(0) end end" },
  );
  await runMote(["record", "-d", "3", "-f", "9", "-o", "last.png", ...flags], { cwd: folder });
  expect(barLength(decodePng(readFileSync(join(folder, "last.png")), "last.png").rgba)).toBe(length);
});

it("writes nothing for a game that fails", async () => {
  const folder = gameWith({}, { "game.lua": 'error("boom")' });
  const { status, stderr } = await runMote(["record", folder]);
  expect([status, stderr.split("\n")[0], existsSync(join(folder, "recording.gif"))]).toEqual([
    1,
    "game.lua:1: boom",
    false,
  ]);
});

it("has mote test end with status 1 on a failure", async () => {
  const folder = gameWith(
    {},
    { "a_test.lua": 'test("good", function() end)\ntest("bad", function() expect(1, 2) end)' },
  );
  const { status, stdout, stderr } = await runMote(["test", folder]);
  expect([status, stdout.trim().split("\n").at(-1)]).toEqual([1, "1 passed, 1 failed"]);
  expect(stderr).toContain("a_test.lua:2: expected 2, got 1");
});

it("a screenshot that the game has come to use is not replaced", async () => {
  const cwd = gameWith();
  const shoot = () => runMote(["run", "--headless", "--frames", "1", "--screenshot", "shot.png"], { cwd });
  await shoot();
  await runMote(["add", "shot.png"], { cwd });
  expect(await shoot()).toMatchObject({ status: 1, stderr: expect.stringContaining("one of the game's own files") });
});
