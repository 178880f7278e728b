import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { inEachBrowser } from "../../tooling/testing/browsers/each.ts";
import { probed, withProbe } from "../../tooling/testing/browsers/probe.ts";
import { launchChromium } from "../../tooling/testing/chromium.ts";
import { runMote, writeFolder } from "../../tooling/testing/cli.ts";
import { type StaticHost, serveFiles } from "../../tooling/testing/static-host.ts";

const GAME = `local visits = (floppy.get("visits") or 0) + 1
floppy.put("visits", visits)
console.log("visit", visits, floppy.stored())`;
/** Logs the request for persistent storage, and the notice that the player is shown. */
const SPY = `<script>
if (navigator.storage) navigator.storage.persist = async () => console.log("persist");
const waiting = setInterval(() => {
  const root = document.querySelector("mote-game")?.shadowRoot?.querySelector(".mote-player")?.shadowRoot;
  const notice = root?.querySelector("[role=status]:not([hidden])");
  if (notice) clearInterval(waiting, console.log(notice.textContent));
}, 50);
</script>`;

const files = {};
let host: StaticHost;
beforeAll(async () => {
  const cwd = join(writeFolder({ "game/game.lua": GAME }), "game");
  await runMote(["export", "--html", "game.html"], { cwd });
  host = await serveFiles(files);
  files["/plain.html"] = readFileSync(join(cwd, "game.html"), "utf8");
  files["/game.html"] = withProbe(files["/plain.html"].replace("<mote-game ", `${SPY}<mote-game `));
  const otherSite = host.origin.replace("127.0.0.1", "localhost");
  files["/portal.html"] = withProbe(`<iframe width="600" height="400" src="${otherSite}/game.html"></iframe>`);
  files["/empty.html"] = "<p>";
});
afterAll(() => host.close());

inEachBrowser((driver, browser) => {
  const log = async () => (await probed(driver())).log;

  test("asks for persistent storage only where that prompts nobody, and says where a frame's will not last", async () => {
    await driver().goto(`${host.origin}/game.html`);
    await expect.poll(log).toContain("visit 1 true");
    const canAsk = await driver().run("'storage' in navigator");
    expect((await log()).includes("persist")).toBe(canAsk && browser !== "Firefox");
    await driver().goto(`${host.origin}/portal.html`);
    await expect.poll(log).toContain(`visit 1 ${browser !== "WebKit"}`);
    if (browser === "WebKit")
      await expect.poll(log).toContainEqual(expect.stringContaining("forgets your progress when it closes"));
  });
});

test("a player's old save is found, a damaged one is kept, and saves move to a browser that stores nothing", async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const log = [];
  const [first, second] = [await browser.newPage(), await browser.newPage()];
  for (const page of [first, second]) page.on("console", (line) => log.push(line.text()));
  const choose = (page, name) => page.getByRole("button", { name }).click();
  const visit = async (page, line) => {
    await page.goto(`${host.origin}/plain.html`);
    await expect.poll(() => log).toContain(line);
    await page.keyboard.press("Escape");
    await choose(page, "Saves");
  };
  await first.goto(`${host.origin}/empty.html`);
  await first.evaluate(() => localStorage.setItem("game-visits", "41"));
  await visit(first, "visit 42 true");
  const [download] = await Promise.all([first.waitForEvent("download"), choose(first, "Download my saves")]);

  await second.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await visit(second, "visit 1 false");
  await second.getByRole("status").getByText("not storing your progress").waitFor();
  const restore = async (file) => {
    const [chooser] = await Promise.all([second.waitForEvent("filechooser"), choose(second, "Restore from a file")]);
    await chooser.setFiles(file);
  };
  await restore({ name: "a.json", mimeType: "application/json", buffer: Buffer.from("{}") });
  await second.getByText("not a file of saves").waitFor();
  await choose(second, "Back");
  await restore(await download.path());
  await choose(second, "Restore and restart");
  await expect.poll(() => log).toContain("visit 43 false");

  await first.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (key.endsWith("-visits")) localStorage.setItem(key, '{"torn');
  });
  await visit(first, "visit 1 true");
  await first.getByRole("status").getByText("A save was damaged").waitFor();
  const stored = await first.evaluate(() => Object.entries(localStorage));
  expect(stored).toContainEqual([expect.stringMatching(/^mote:damaged:[\da-f-]{36}-visits$/), '{"torn']);
});
