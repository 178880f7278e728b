import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { runMote, writeFolder } from "../../../tooling/testing/cli.ts";
import { closeMenu, invitationUnder, openDevice } from "../../../tooling/testing/net/devices.ts";
import { startNostrRelay } from "../../../tooling/testing/net/nostr-relay.ts";
import { startRoomServer } from "../../../tooling/testing/net/room-server.ts";
import { serveFiles } from "../../../tooling/testing/static-host.ts";
import type { WatchedPage } from "../../../tooling/testing/watched-page.ts";

const GAME = `presses = 0
function _update()
  local now = "seated " .. table.concat(net.players(), " ")
  if now ~= before then console.log(now) end
  before = now
  if ctrl.pressed("south", 2) then presses = presses + 1 console.log("press " .. presses) end
end`;

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium(["--disable-3d-apis"]);
});
afterAll(() => browser.close());

async function untilMenuSays({ page }: WatchedPage, route: string): Promise<void> {
  await page.locator(".menu").waitFor({ state: "hidden" });
  await page.keyboard.press("Escape");
  await page.getByText(`${route}, round trip`).waitFor();
  await closeMenu(page);
}

async function hostAndGuest(online: unknown): Promise<WatchedPage[]> {
  const folder = writeFolder({ "game.lua": GAME, "_tiny.json": JSON.stringify({ online }) });
  expect((await runMote(["export", folder, "--html", join(folder, "game.html")])).status).toBe(0);
  const site = await serveFiles({ "/game.html": readFileSync(join(folder, "game.html")) });
  onTestFinished(site.close);
  const host = await openDevice(browser, `${site.origin}/game.html`, { webRtc: true });
  const guest = await openDevice(browser, await invitationUnder(host.page, "Play online"), { webRtc: true });
  await host.next("seated 1 2");
  await untilMenuSays(guest, "Direct");
  return [host, guest];
}

test("a match in a page goes over the data channel, and loses no press when UDP stops", async () => {
  const [host, guest] = await hostAndGuest((await startRoomServer()).address);
  onTestFinished(() => void execFileSync("nft", ["flush ruleset"]));
  for (let press = 1; press <= 10; press++) {
    if (press === 5)
      execFileSync("nft", [
        "table inet test { chain in { type filter hook input priority 0; meta l4proto udp drop; }; }",
      ]);
    await guest.page.keyboard.press("z");
    await host.next(`press ${press}`);
  }
  await untilMenuSays(guest, "Through the server");
  expect(guest.log.filter((line) => line.startsWith("press"))).toHaveLength(10);
});

test("through a relay for Trystero a match needs no server, and is handed over with its link", async () => {
  const [host, guest] = await hostAndGuest({ relays: [await startNostrRelay()] });
  await guest.page.keyboard.press("z");
  await host.next("press 1");
  await host.page.goto("about:blank");
  await guest.next("seated 2");
  const newcomer = await openDevice(browser, guest.page.url(), { webRtc: true });
  await guest.next("seated 2 3");
  await untilMenuSays(newcomer, "Direct");
  await guest.page.keyboard.press("z");
  await newcomer.next("press 2");
});
