// Phones over the relay alone. phones.network.test.ts has WebRTC.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { runMote, startMote, writeFolder } from "../../../tooling/testing/cli.ts";
import { commentedBoatBattle, playWithPhones } from "../../../tooling/testing/net/boat-battle.ts";
import { closeMenu, invitationUnder, openDevice, Phone } from "../../../tooling/testing/net/devices.ts";
import { serveFiles } from "../../../tooling/testing/static-host.ts";

const GAME = `
ctrl.bind("jump", "south")
function _update()
  if tiny.frame == 1 then console.log("started") end
  for player = 1, 8 do
    if ctrl.pressed("jump", player) then console.log("jump " .. player) ctrl.rumble(1, 0.2, player) end
    if ctrl.released("jump", player) then console.log("land " .. player) end
    if ctrl.pressed("left", player) then console.log("left " .. player) end
  end
end
function _draw() if not ctrl.connected(2) then net.phones(128, 0, 128) end end`;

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

test("three phones play Boat Battle over the relay, with a controller of at most 40 kB", async () => {
  const { url } = await serve("rooms", commentedBoatBattle());
  const screen = await openDevice(browser, url, { viewport: { width: 320, height: 360 } });
  const link = await invitationUnder(screen.page, "Add a phone");
  expect(link).toMatch(new RegExp(`^${url}#pad=[2-9A-Z]{8}$`));
  const phones = [];
  for (const seat of [1, 2, 3]) {
    phones.push(await Phone.open(browser, link));
    expect(await phones[seat - 1].seat()).toBe(seat);
  }
  await screen.page.getByRole("button", { name: "Player 3 Phone" }).waitFor();
  await closeMenu(screen.page);
  await playWithPhones(screen, phones);
  expect(await phones[0].route()).toBe("Connected through the server.");

  const fetched: string[] = [];
  phones[0].page.context().on("request", (request) => fetched.push(request.url().replace(url, "")));
  await (await phones[0].page.context().newPage()).goto(link);
  await expect.poll(() => fetched).toEqual(["", "start.js", "pad.html", "pad.js"]);
  const files = await Promise.all(fetched.slice(1).map(async (name) => (await fetch(url + name)).text()));
  expect(gzipSync(files.join("")).length).toBeLessThan(40_000);
});

test("under mote run, a phone names its buttons, rumbles, pauses, keeps its seat, and is recorded", async () => {
  const folder = writeFolder({ "game.lua": GAME });
  const { url } = await serve("run", folder, "--no-open", "--https");
  const screen = await openDevice(browser, `${url}#screen=sofa`, { ignoreHTTPSErrors: true });
  await screen.next("started");
  const before = () => Object.assign(navigator, { vibrate: (time: number) => Object.assign(window, { shaken: time }) });
  const first = await Phone.open(browser, `${url}#pad=Sofa`, { ignoreHTTPSErrors: true, before });
  expect(await first.seat()).toBe(1);
  const second = await Phone.open(browser, `${url}#pad`, { ignoreHTTPSErrors: true });
  await second.page.getByLabel("Code").fill("so fa");
  await second.page.getByRole("button", { name: "Join" }).tap();
  expect([await second.seat(), await second.page.locator(".key.south").innerText()]).toEqual([2, "Jump"]);

  await first.touch("south");
  await screen.next("jump 1");
  await expect.poll(() => first.page.evaluate("window.shaken")).toBe(200);
  await screen.page.evaluate(() => dispatchEvent(new Event("blur")));
  await second.page.keyboard.press("ArrowLeft");
  await screen.next("left 2");
  expect(screen.log).not.toContain("land 1");
  await first.page.reload();
  await screen.next("land 1");
  expect([await first.seat(), await second.seat()]).toEqual([1, 2]);

  await second.page.getByRole("button", { name: "Pause" }).tap();
  await second.page.getByText("Choose").waitFor();
  await second.tap("south");
  await screen.page.locator(".menu").waitFor({ state: "hidden" });
  await second.page.getByText("Jump").waitFor();
  await second.tap("south");
  await screen.next("jump 2");
  await screen.next("land 2");
  expect(screen.log.filter((line) => line.startsWith("jump"))).toEqual(["jump 1", "jump 2"]);

  await screen.page.getByRole("button", { name: "Recording" }).click();
  await screen.page.getByText("Saved recording_000.json").waitFor();
  const replay = await runMote(["run", folder, "--headless", "--input", join(folder, "recording_000.json")]);
  expect(replay.stdout.trim().split("\n")).toEqual(screen.log);
});

test("a wrong code, another version, a full room and a killed server are each a sentence, and the game plays on", async () => {
  const server = await serve("rooms", writeFolder({ "game.lua": GAME }));
  const screen = await openDevice(browser, `${server.url}#screen=SOFA`);
  await screen.next("started");
  const phone = await Phone.open(browser, `${server.url}#pad=WRONG`);
  await phone.sentence.getByText("No game has this code").waitFor();

  const before = () => {
    const Socket = WebSocket;
    const older = (url: string) => new Socket(url.replace(/protocol=\d+/, "protocol=0"));
    Object.assign(window, { WebSocket: new Proxy(Socket, { construct: (_, [url]) => older(url) }) });
  };
  const outdated = await Phone.open(browser, `${server.url}#pad=SOFA`, { before });
  await outdated.sentence.getByText("different versions of Mote").waitFor();

  await screen.page.evaluate(() => {
    const pad = (index: number) => ({
      index,
      id: "Pad",
      connected: true,
      mapping: "standard",
      buttons: [],
      axes: [0, 0],
    });
    Object.assign(navigator, { getGamepads: () => Array.from({ length: 8 }, (_, index) => pad(index)) });
    return new Promise(requestAnimationFrame);
  });
  await phone.page.getByLabel("Code").fill("sofa");
  await phone.page.getByRole("button", { name: "Join" }).tap();
  await phone.sentence.getByText("Every seat is taken").waitFor();
  await screen.page.evaluate(() => Object.assign(navigator, { getGamepads: () => [] }) && 0);
  expect(await phone.seat()).toBe(1);

  await server.kill();
  await phone.sentence.getByText("The server cannot be reached").waitFor();
  await screen.page.keyboard.press("Space");
  await screen.next("jump 1");
  const again = await startMote(["rooms", "--port", new URL(server.url).port]);
  onTestFinished(() => again.kill());
  expect(await phone.seat()).toBe(1);
});

test("an export of one file finds the server that its manifest names, and a game shows the code in its lobby", async () => {
  const server = await serve("rooms");
  const folder = writeFolder({ "game.lua": GAME, "_tiny.json": JSON.stringify({ online: server.url }) });
  expect((await runMote(["export", folder, "--html", join(folder, "game.html")])).status).toBe(0);
  const host = await serveFiles({ "/game.html": readFileSync(join(folder, "game.html")) });
  onTestFinished(host.close);
  // A loopback address is never shown as an invitation, so the page goes by a name.
  const named = await launchChromium(["--host-resolver-rules=MAP game.test 127.0.0.1", "--no-proxy-server"]);
  onTestFinished(() => named.close());
  const address = `${host.origin.replace("127.0.0.1", "game.test")}/game.html`;
  const screen = await openDevice(named, address, { viewport: { width: 512, height: 512 } });
  const card = screen.page.locator(".overlay .card a");
  const link = (await card.getAttribute("href")) as string;
  expect(await card.boundingBox()).toEqual({ x: 256, y: 0, width: 256, height: 256 });
  for (const seat of [1, 2]) expect(await (await Phone.open(named, link)).seat()).toBe(seat);
  await card.waitFor({ state: "hidden" });
});
