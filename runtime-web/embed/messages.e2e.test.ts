import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { loadGame } from "../../cli/index.ts";
import { webFilePath } from "../../cli/installation.ts";
import { listen, tapAudio } from "../../tooling/testing/audio-tap.ts";
import { launchChromium } from "../../tooling/testing/chromium.ts";
import { runMote, writeFolder } from "../../tooling/testing/cli.ts";
import { startDevSession } from "../../tooling/testing/dev-session.ts";
import { peak } from "../../tooling/testing/sound.ts";
import { type StaticHost, serveFiles } from "../../tooling/testing/static-host.ts";
import { eventually, watchPage } from "../../tooling/testing/watched-page.ts";

const GAME = {
  "_tiny.json": '{ "id": "talk", "page": "web/page.ts" }',
  "game.lua": `page.send("hello", { seat = page.seat() })
function _update()
  if tiny.frame % 10 == 0 then sound.play({ note = "A4", duration = 0.5 }) end
  if ctrl.pressed(keys.b) then page.send("buy") end
  for name, value in page.receive do console.log("game got", name, value) end
end`,
  "web/page.ts": `import { shout } from "shouting";
import "./page.css";
export default async function (game: any) {
  game.setSeat({ name: "Zoë" });
  Object.assign(window, { game });
  // A listener that comes late misses nothing.
  await new Promise((later) => setTimeout(later, 200));
  game.addEventListener("message", ({ detail: { name, value } }: any) => {
    console.log("script got", name);
    game.send("answer", shout(value?.seat.name ?? name));
  });
}`,
  "web/page.css": "body { order: 7 }",
  "node_modules/shouting/index.js": 'export const shout = (text) => text.toUpperCase() + "<!--<script></script>";',
  "node_modules/shouting/LICENSE": "The shouting licence",
  "node_modules/unused/index.js": "export const secret = 1;",
};
const ANSWER = "game got answer ZOË<!--<script></script>";

const files = {};
let browser: Browser;
let host: StaticHost;
beforeAll(async () => {
  const cwd = writeFolder(GAME);
  [browser, host] = await Promise.all([
    launchChromium(),
    serveFiles(files),
    runMote(["export"], { cwd }),
    runMote(["export", "--html", "one.html"], { cwd }),
  ]);
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(join(cwd, "tiny-export.zip")))))
    files[`/zip/${name}`] = bytes;
  files["/one.html"] = readFileSync(join(cwd, "one.html"));
  files["/index.js"] = readFileSync(webFilePath("index.js"));
});
afterAll(() => Promise.all([browser?.close(), host?.close()]));

async function open(path) {
  const context = await browser.newContext();
  onTestFinished(() => context.close());
  const watched = await watchPage(context, "about:blank");
  await tapAudio(watched.page);
  await watched.page.goto(host.origin + path);
  return watched;
}

test.each(["/zip/index.html", "/one.html"])("%s runs the page script, with its imports", async (path) => {
  const { page, next } = await open(path);
  await next(ANSWER);
  expect(await page.evaluate("getComputedStyle(document.body).order")).toBe("7");
  expect(Buffer.from(files["/zip/licenses.txt"]).toString()).toContain("The shouting licence");
});

test("the script can mute and pause the game, and what it sends meanwhile waits", async () => {
  const { page, next, log } = await open("/one.html");
  await next(ANSWER);
  await page.keyboard.press("a");
  const isHeard = async () => peak(await listen(page, 4000)) > 0.001;
  await eventually(isHeard).toBe(true);
  await page.evaluate("game.mute()");
  await eventually(isHeard).toBe(false);
  await page.evaluate("game.unmute()");
  await eventually(isHeard).toBe(true);
  const refusal = await page.evaluate(`(async () => {
    game.pause();
    await new Promise(requestAnimationFrame);
    try { for (let n = 1; ; n++) game.send("n", n); } catch (error) {
      await new Promise(requestAnimationFrame);
      return error.message;
    }
  })()`);
  expect([refusal, log.at(-1)]).toEqual(["256 messages are already waiting for the game.", ANSWER]);
  await page.evaluate("game.resume()");
  await next("game got n 256");
  expect(log.filter((line) => line.startsWith("game got n"))).toHaveLength(256);
});

test("a page that embeds the game answers it itself, and never runs its script", async () => {
  files["/blog.html"] =
    `<!doctype html><mote-game src="one.html" style="width: 200px"></mote-game><div style="height: 200px"></div>
    <script type="module">
      import { defineGameElement, mount } from "./index.js";
      const answer = (game, who) => game.addEventListener("message", ({ detail }) => game.send(who, detail.name));
      defineGameElement();
      answer(document.querySelector("mote-game"), "element");
      document.querySelector("mote-game").send("early", 1);
      answer(await mount(document.querySelector("div"), "zip/"), "mount");
    </script>`;
  const { log } = await open("/blog.html");
  await eventually(() => log.toSorted()).toEqual([
    "game got early 1",
    "game got element hello",
    "game got mount hello",
  ]);
});

test("under mote run, it runs and reloads, messages are recorded, and a replay sends nothing again", async () => {
  const { page, next, log, edit, server, folder } = await startDevSession(browser, GAME);
  await next(ANSWER);
  await page.keyboard.press("b");
  await next(/answer BUY/);
  await page.keyboard.press("Control+e");
  await eventually(server.output).toContain("recording_000.json");
  const replayed = await loadGame(folder, { input: join(folder, "recording_000.json") });
  replayed.step(JSON.parse(readFileSync(join(folder, "recording_000.json"), "utf8")).ticks);
  expect(replayed.log).toEqual(log.filter((line) => line.startsWith("game")));
  expect(replayed.messages.map(({ name }) => name)).toEqual(["hello", "buy"]);

  await page.keyboard.press("F3");
  await page.getByRole("button", { name: /^Play/ }).click();
  await next(/answer BUY/);
  expect(log.filter((line) => line.startsWith("script"))).toEqual(["script got hello", "script got buy"]);

  edit("web/page.ts", "Zoë", 'Ada" !!');
  await eventually(server.output).toContain("web/page.ts:4:");
  edit("web/page.ts", '" !!', "");
  await next(/answer ADA/);
});

test.each([
  ['import "absent"; export default 1', 'page.js:1: Could not resolve "absent"'],
  ["console.log(1); export {}", 'page.js must have "export default function (game) { ... }".'],
])("export refuses %s, and run says so too", async (source, message) => {
  const cwd = writeFolder({ "game.lua": "", "page.js": source });
  await runMote(["add", "page.js"], { cwd });
  expect(await runMote(["export"], { cwd })).toMatchObject({ status: 1, stderr: `${message}\n` });
  expect((await runMote(["run", "--headless", "--frames", "1"], { cwd })).stderr).toContain(message);
});
