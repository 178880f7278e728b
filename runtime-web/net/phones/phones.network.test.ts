import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { missingFor } from "../../../tooling/testing/browsers/browsers.ts";
import { launchFirefox } from "../../../tooling/testing/browsers/firefox.ts";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { runMote, startMote, writeFolder } from "../../../tooling/testing/cli.ts";
import { commentedBoatBattle, playWithPhones } from "../../../tooling/testing/net/boat-battle.ts";
import { closeMenu, invitationUnder, openDevice, Phone } from "../../../tooling/testing/net/devices.ts";
import { startNostrRelay } from "../../../tooling/testing/net/nostr-relay.ts";
import { serveFiles } from "../../../tooling/testing/static-host.ts";

const DIRECT = "Connected directly.";
const SMALL = { webRtc: true, viewport: { width: 320, height: 360 } };
const COUNTER = `presses = 0
function _update()
  if ctrl.pressed("south") then presses = presses + 1 console.log("press " .. presses) end
  if ctrl.pressed("east") then console.log("total " .. presses) end
end`;

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser.close());

async function serve(...words: string[]) {
  const server = await startMote([...words, "--port", "0"]);
  onTestFinished(() => server.kill());
  return server;
}

async function playBoatBattleAt(url: string): Promise<string> {
  const screen = await openDevice(browser, url, SMALL);
  const link = await invitationUnder(screen.page, "Add a phone");
  const phones = [];
  for (const seat of [1, 2, 3]) {
    const phone = await Phone.open(browser, link, { webRtc: true });
    expect(await phone.seat()).toBe(seat);
    await expect.poll(() => phone.route()).toBe(DIRECT);
    phones.push(phone);
  }
  await closeMenu(screen.page);
  await playWithPhones(screen, phones);
  return link;
}

test("under mote run --host, three phones play Boat Battle over the data channel", async () => {
  const { url } = await serve("run", commentedBoatBattle(), "--no-open", "--host");
  expect(await playBoatBattleAt(url)).toMatch(/^http:\/\/192\.168\.77\.1:\d+\/#pad=\w{8}$/);
});

test("from a static export, they do the same through a relay for Trystero", async () => {
  const folder = commentedBoatBattle({ relays: [await startNostrRelay()] });
  expect((await runMote(["export", folder, "--archive", join(folder, "game.zip")])).status).toBe(0);
  const files = Object.entries(unzipSync(readFileSync(join(folder, "game.zip"))));
  const host = await serveFiles(Object.fromEntries(files.map(([name, bytes]) => [`/${name}`, bytes])));
  onTestFinished(host.close);
  expect(await playBoatBattleAt(`${host.origin}/index.html`)).toMatch(/#pad=\w{12}$/);
});

test("no press is lost or doubled when UDP stops, and play goes on directly when the server stops", async () => {
  const server = await serve("rooms", writeFolder({ "game.lua": COUNTER }));
  const screen = await openDevice(browser, `${server.url}#screen=SOFA`, SMALL);
  const phone = await Phone.open(browser, `${server.url}#pad=SOFA`, { webRtc: true });
  await phone.seat();
  await expect.poll(() => phone.route()).toBe(DIRECT);
  const tapTenTimes = async (total: number) => {
    for (let i = 0; i < 10; i++) await phone.tap("south");
    await screen.next(`press ${total}`);
    await phone.tap("east");
    expect(await screen.next(/total/)).toBe(`total ${total}`);
  };
  await tapTenTimes(10);
  const blocking = "table inet test { chain in { type filter hook input priority 0; meta l4proto udp drop; }; }";
  execFileSync("nft", [blocking]);
  onTestFinished(() => void execFileSync("nft", ["flush ruleset"]));
  await tapTenTimes(20);
  await expect.poll(() => phone.route()).toBe("Connected through the server.");
  execFileSync("nft", ["flush ruleset"]);
  await phone.page.reload();
  await phone.seat();
  await expect.poll(() => phone.route()).toBe(DIRECT);
  await server.kill();
  await phone.page.getByText("The server has stopped. You can play on").waitFor();
  await tapTenTimes(30);
});

test.skipIf(missingFor("Firefox").length > 0)("Firefox is a controller for Chromium, directly", async () => {
  const { url } = await serve("rooms", writeFolder({ "game.lua": COUNTER }));
  const screen = await openDevice(browser, `${url}#screen=SOFA`, SMALL);
  const firefox = await launchFirefox();
  onTestFinished(() => firefox.close());
  await firefox.goto(`${url}pad.html#pad=SOFA`);
  const inPad = (code: string) => firefox.run(`((pad) => ${code})(document.querySelector("main").shadowRoot)`);
  const route = `{
    pad.querySelector(".settings").click();
    const note = pad.querySelector(".panel p")?.textContent;
    pad.querySelector(".row").click();
    return note;
  }`;
  await expect.poll(() => inPad(route)).toBe(DIRECT);
  const { x, y } = (await inPad('pad.querySelector(".key.south").getBoundingClientRect().toJSON()')) as DOMRect;
  await firefox.click(x + 20, y + 20);
  await screen.next("press 1");
});
