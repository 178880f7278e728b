import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { unzipSync } from "fflate";
import { describe, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../testing/chromium.ts";
import { runMote, writeFolder } from "../testing/cli.ts";
import { serveFiles } from "../testing/static-host.ts";
import { watchPage } from "../testing/watched-page.ts";

const read = (name) => readFileSync(join(import.meta.dirname, "0.1.0", name));
const examples = writeFolder(unzipSync(read("examples.zip")));

describe.each(readdirSync(examples).filter((name) => !name.startsWith(".")))("the %s of 0.1.0", (name) => {
  const cwd = join(examples, name);

  test("passes its own tests", async () => {
    expect(await runMote(["test"], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(", 0 failed"),
    });
  });

  test("replays its recording to the same screen", async () => {
    const words = ["run", "--headless", "--input", "recording_000.json", "--screenshot", "today.png"];
    expect(await runMote(words, { cwd })).toMatchObject({ status: 0 });
    const [then, today] = ["recording_000.png", "today.png"].map((file) => decode(readFileSync(join(cwd, file))));
    expect(Buffer.from(today.data).equals(then.data)).toBe(true);
    expect(today.palette).toEqual(then.palette);
  });
});

test("a player's saves and settings from 0.1.0 are there after a new export", async () => {
  const cwd = writeFolder({ "_tiny.json": read("keeper/_tiny.json"), "game.lua": read("keeper/game.lua") });
  expect(await runMote(["export"], { cwd })).toMatchObject({ status: 0 });
  const files = Object.entries(unzipSync(readFileSync(join(cwd, "tiny-export.zip"))));
  const host = await serveFiles(Object.fromEntries(files.map(([name, bytes]) => [`/${name}`, bytes])));
  const browser = await launchChromium();
  onTestFinished(async () => {
    await browser.close();
    await host.close();
  });
  const localStorage = Object.entries(JSON.parse(`${read("keeper-storage.json")}`)).map(([name, value]) => ({
    name,
    value,
  }));
  const origins = [{ origin: host.origin, localStorage }];
  const { page, next } = await watchPage(
    await browser.newContext({ storageState: { cookies: [], origins } }),
    `${host.origin}/index.html`,
  );
  await next("all kept");
  await page.keyboard.press("j");
  await next("jump");
  await page.keyboard.press("h");
  await next("left");
  await page.keyboard.press("Escape");
  await expect
    .poll(() => page.locator(".row").allTextContents())
    .toEqual(expect.arrayContaining(["SoundOff", "PictureLargest"]));
  expect(await page.getByRole("slider").inputValue()).toBe("0.7");
});
