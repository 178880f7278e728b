import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BROWSERS, installedBrowsers, launch } from "../../tooling/testing/browsers/browsers.ts";
import { writeFolder } from "../../tooling/testing/cli.ts";
import { serveGame } from "../../tooling/testing/net/game-server.ts";
import { installedPath } from "../installation.ts";

/** Sunset Volley has two blobs, so the third player blows the ball about. */
const COMMENTARY = `
local play, gusts, halves = _update, 0, 0
function _update()
  play()
  if ctrl.pressed("jump", 3) then gusts = gusts + 1 end
  match.ball.x = match.ball.x + gusts * math.sin(tiny.frame / 7) ^ 3 / 10
  halves = halves + math.floor(tiny.frame / 2)
  local one, two = match.players[1], match.players[2]
  if tiny.frame % 20 == 0 then
    page.send("tick", { tick = tiny.frame, all = one.human and two.human and gusts > 0, at = { one.x, two.x, match.ball.x, match.ball.y } })
  end
end`;
const PAGE_SCRIPT = `export default (game) => {
  window.ticks = [];
  game.addEventListener("message", ({ detail }) => location.hash && ticks.push(detail.value));
}`;
const MENU = `document.querySelector("mote-game").shadowRoot.querySelector("div > div").shadowRoot.querySelector(".menu")`;

test.skipIf(installedBrowsers().length < BROWSERS.length)(
  "Chromium, Firefox and WebKit play one match of Sunset Volley to the server's own hashes",
  async () => {
    const folder = writeFolder({ "page.js": PAGE_SCRIPT });
    cpSync(installedPath("carts/sunset-volley"), folder, { recursive: true });
    appendFileSync(join(folder, "game.lua"), COMMENTARY);
    // Three browsers share two cores, and draw with no GPU.
    const manifest = {
      ...JSON.parse(readFileSync(join(folder, "_tiny.json"), "utf8")),
      effects: undefined,
      page: "page.js",
    };
    writeFolder({ "_tiny.json": JSON.stringify(manifest) }, folder);
    const server = await serveGame(folder, ["--room", "A"]);
    const pages = await Promise.all(BROWSERS.map(launch));
    onTestFinished(async () => void (await Promise.all(pages.map((page) => page.close()))));

    const tap = async (page, key: string) => {
      for (const down of [true, false]) await page.key(key, down);
    };
    const menuOf = (page) => page.run(`${MENU}.checkVisibility() ? ${MENU}.innerText : ""`);
    for (const page of pages) {
      await page.goto(`${server.url}#room=A`);
      await expect.poll(() => page.run("window.ticks?.length")).toBeGreaterThan(0);
      await expect.poll(() => menuOf(page)).toBe("");
    }
    for (const page of pages) await tap(page, "z");
    for (const key of ["ArrowLeft", "z", "ArrowRight", "z"]) {
      for (const down of [true, false]) for (const page of pages) await page.key(key, down);
    }

    // Each hash is checked as its tick is confirmed, and however busy the server is, it sends one in ten seconds.
    const latest = (page) => page.run("ticks.findLast(({ all }) => all)?.tick ?? 0");
    await expect.poll(() => latest(pages[0])).toBeGreaterThan(0);
    const from = await latest(pages[0]);
    const until = from + 640;
    for (const page of pages) await expect.poll(() => latest(page)).toBeGreaterThan(until);
    const seen = await Promise.all(
      pages.map((page) => page.run(`ticks.filter(({ tick }) => tick >= ${from} && tick < ${until})`)),
    );
    expect(seen[0]).toHaveLength(32);
    expect(seen).toEqual([seen[0], seen[0], seen[0]]);
    expect(await server.health()).toMatchObject({ connections: 3, repairs: 0 });

    for (const page of pages) {
      const route = (await page.run('"RTCPeerConnection" in window')) ? "Direct" : "Through the server";
      await tap(page, "Escape");
      await expect.poll(() => menuOf(page)).toContain(route);
    }

    // The count would have shown a difference: with another floor, Chromium's `halves` goes its own way.
    await pages[0].run("Math.floor = ((floor) => (x) => floor(x % 1 === 0.5 ? x + 1 : x))(Math.floor), 0");
    await expect.poll(async () => (await server.health()).repairs).toBeGreaterThan(0);
  },
);
