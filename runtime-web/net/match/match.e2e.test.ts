// Online play between exported pages, over the relay alone. match.network.test.ts has WebRTC.
import { appendFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { installedPath } from "../../../cli/installation.ts";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { runMote, startMote, writeFolder } from "../../../tooling/testing/cli.ts";
import { commentedBoatBattle } from "../../../tooling/testing/net/boat-battle.ts";
import { closeMenu, invitationUnder, openDevice, Phone } from "../../../tooling/testing/net/devices.ts";
import { startRoomServer } from "../../../tooling/testing/net/room-server.ts";
import { serveFiles } from "../../../tooling/testing/static-host.ts";
import { eventually, type WatchedPage } from "../../../tooling/testing/watched-page.ts";

const GAME = `jumps = 0
function _update()
  local now = "seated " .. table.concat(net.players(), " ") .. (net.code() and "" or " offline")
  if now ~= before then console.log(now) end
  before = now
  for player = 1, 8 do
    if ctrl.pressed("south", player) then
      jumps = jumps + 1
      floppy.put("best", (floppy.get("best") or 0) + 1)
      page.send("jumped", jumps, player)
      console.log("jump " .. jumps .. " by " .. player .. ", best " .. floppy.get("best"))
    end
  end
end`;
const PAGE_SCRIPT = `export default (game) => {
  window.messages = [];
  game.addEventListener("message", ({ detail }) => messages.push(detail.value));
}`;

let browser: Browser;
beforeAll(async () => {
  // Software WebGL would take most of the processor from several pages at once.
  browser = await launchChromium(["--disable-3d-apis"]);
});
afterAll(() => browser.close());

/** The address of an export whose server only pairs and relays, so that a page hosts. */
async function publish(folder: string, edit = (html: string) => html): Promise<string> {
  const { address } = await startRoomServer();
  const manifest = JSON.parse(readFileSync(join(folder, "_tiny.json"), "utf8"));
  writeFolder({ "_tiny.json": JSON.stringify({ ...manifest, online: address }) }, folder);
  expect(await runMote(["export", folder, "--html", join(folder, "game.html")])).toMatchObject({ status: 0 });
  const host = await serveFiles({ "/game.html": Buffer.from(edit(readFileSync(join(folder, "game.html"), "utf8"))) });
  onTestFinished(host.close);
  return `${host.origin}/game.html`;
}

function jumper(): string {
  const manifest = JSON.stringify({ id: "jumper", page: "page.js" });
  return writeFolder({ "game.lua": GAME, "page.js": PAGE_SCRIPT, "_tiny.json": manifest });
}

async function invite(host: WatchedPage): Promise<string> {
  const link = await invitationUnder(host.page, "Play online");
  await closeMenu(host.page);
  return link;
}

async function untilPlaying({ page }: WatchedPage): Promise<void> {
  await page.locator("canvas.screen").waitFor();
  await page.locator(".menu").waitFor({ state: "hidden" });
}

async function enter(link: string, options = {}): Promise<WatchedPage> {
  const guest = await openDevice(browser, link, options);
  await untilPlaying(guest);
  return guest;
}

async function leave({ page }: WatchedPage): Promise<void> {
  await page.keyboard.press("Escape");
  for (const name of ["Invite or leave", "Leave the room"]) await page.getByRole("button", { name }).click();
}

test("a friend joins Sunset Volley as it runs, and the pause menu stops nobody", async () => {
  const folder = writeFolder({});
  cpSync(installedPath("carts/sunset-volley"), folder, { recursive: true });
  const commentary = `local play = _update
    function _update()
      play()
      local one, two = match.players[1], match.players[2]
      if tiny.frame % 20 == 0 then console.log(tiny.frame, one.human == true, two.human == true, two.x, match.ball.x) end
    end`;
  appendFileSync(join(folder, "game.lua"), commentary);
  const host = await openDevice(browser, await publish(folder));
  await host.next(/false false/);
  await host.page.keyboard.press("k");
  await host.next(/true false/);
  const guest = await enter(await invite(host));
  expect(await guest.next(/true/)).toMatch(/true false/);
  await guest.page.keyboard.press("z");
  await guest.page.keyboard.down("ArrowRight");
  await host.next(/true true/);

  await host.page.keyboard.press("Escape");
  await guest.page.keyboard.press("Escape");
  const figures =
    /Through the server, round trip \d+ ms\s+[1-9]\d* updates a second, longest gap \d+ ms\s+Last correction/;
  await guest.page.getByText(figures).waitFor();
  await host.page.getByText("Hosted on this screen").waitFor();
  const seen = guest.log.length;
  await eventually(() => guest.log.length).toBeGreaterThan(seen + 2);
  const lines = [...guest.log];
  await eventually(() => host.log.join("\n")).toContain(lines.join("\n"));
});

test("the saves are the host's, a guest's are left alone, and each goes back to a game of their own", async () => {
  const host = await openDevice(browser, await publish(jumper()));
  await host.next("seated 1 offline");
  await host.page.keyboard.press("k");
  await host.next("jump 1 by 1, best 1");
  const guest = await enter(await invite(host), { before: 'if (location.host) localStorage["jumper-best"] ??= "70"' });
  await guest.page.keyboard.press("z");
  for (const screen of [host, guest]) await screen.next("jump 2 by 2, best 2");
  const kept = ({ page }: WatchedPage) => page.evaluate('[localStorage["jumper-best"], messages]');
  expect([await kept(host), await kept(guest)]).toEqual([
    ["2", [1]],
    ["70", [2]],
  ]);

  await guest.page.reload();
  await untilPlaying(guest);
  await guest.page.keyboard.press("z");
  await host.next("jump 3 by 2, best 3");
  await leave(guest);
  await guest.next("seated 1 offline");
  await guest.page.keyboard.press("k");
  await guest.next("jump 1 by 1, best 71");
  await host.next("seated 1");
  await leave(host);
  await host.next("seated 1 offline");
  await host.page.keyboard.press("k");
  await host.next("jump 4 by 1, best 4");
  expect([host.page.url(), host.log.filter((line) => line.startsWith("jump")).length]).toEqual([guest.page.url(), 4]);
});

test("a match goes on while its host's tab is hidden, and passes to a guest when that tab is reloaded or closed", async () => {
  const host = await openDevice(browser, await publish(jumper()));
  const link = await invite(host);
  const [second, third] = [await enter(link), await enter(link)];
  // What a browser does to a hidden tab: no frames, and timers that wait a long time.
  await host.page.evaluate(() => {
    const later = setTimeout;
    Object.assign(window, { requestAnimationFrame: () => 0, setTimeout: (run: () => void) => later(run, 60_000) });
  });
  for (const jump of [1, 2]) {
    await third.page.keyboard.press("z");
    for (const screen of [host, second]) await screen.next(`jump ${jump} by 3, best ${jump}`);
  }

  const jumpOnceBack = async (screen: WatchedPage, line: string) => {
    await screen.page.keyboard.press("Escape");
    await screen.page.getByText(/(Through the server|Hosted on this screen), round trip/).waitFor();
    await closeMenu(screen.page);
    await screen.page.keyboard.press("z");
    await third.next(line);
  };
  await host.page.reload();
  await untilPlaying(host);
  await jumpOnceBack(third, "jump 3 by 3, best 3");
  await jumpOnceBack(host, "jump 4 by 1, best 4");
  await second.page.goto("about:blank");
  await third.next("seated 1 3");
  await jumpOnceBack(third, "jump 5 by 3, best 5");
  // From the first handover on, the state is another screen's word, and is stored nowhere.
  const stored = [host, third].map(({ page }) => page.evaluate('localStorage["jumper-best"]'));
  expect(await Promise.all(stored)).toEqual(["2", undefined]);
});

test("a host who is alone keeps the link through a reload, and a wrong code is a sentence", async () => {
  const address = await publish(jumper());
  const host = await openDevice(browser, address);
  const link = await invite(host);
  await host.page.reload();
  const guest = await openDevice(browser, `${address}#room=WRONG`);
  await guest.page.getByText("No room has this code").waitFor();
  await guest.page.getByRole("button", { name: "Play alone" }).click();
  await guest.next("seated 1 offline");
  await untilPlaying(host);
  await guest.page.keyboard.press("Escape");
  await guest.page.getByRole("button", { name: "Join with a code" }).click();
  await guest.page.keyboard.type(`${link.split("=")[1].toLowerCase()}\n`);
  await guest.next("seated 1 2");
});

test("a screen brings its gamepads and phones, and a ninth player watches until a seat is free", async () => {
  const server = await startMote(["rooms", jumper(), "--port", "0", "--room", "SOFA"]);
  onTestFinished(() => server.kill());
  const link = `${server.url}#room=SOFA`;
  const before = () => {
    const buttons = () => Array.from({ length: 16 }, () => ({ pressed: false, value: 0 }));
    const pad = (index: number) => ({ index, id: "Pad", connected: true, mapping: "standard", axes: [0, 0] });
    const pads = Array.from({ length: 6 }, (_, index) => ({ ...pad(index), buttons: buttons() }));
    Object.assign(navigator, { getGamepads: () => pads });
  };
  const first = await enter(link);
  const sofa = await enter(link, { before });
  await first.next("seated 1 2 3 4 5 6 7");
  const phone = await Phone.open(browser, await invitationUnder(sofa.page, "Add a phone"));
  await first.next("seated 1 2 3 4 5 6 7 8");
  await closeMenu(sofa.page);
  await eventually(() => phone.seat()).toBe(8);
  await phone.tap("south");
  await first.next(/jump 1 by 8/);
  await sofa.page.evaluate("navigator.getGamepads()[2].buttons[0] = { pressed: true, value: 1 }");
  await first.next(/jump 2 by 4/);

  const ninth = await enter(link);
  await ninth.page.getByText("so you are watching").waitFor();
  await ninth.page.keyboard.press("z");
  await leave(first);
  await ninth.page.getByText("so you are watching").waitFor({ state: "hidden" });
  await ninth.page.keyboard.press("z");
  await sofa.next(/jump 3 by 1/);
});

test("Boat Battle opens a room from its own title, shows the invitation in its lobby, and sails eight boats", async () => {
  const folder = commentedBoatBattle();
  const host = await openDevice(browser, await publish(folder));
  await host.next("title for 1");
  await host.page.keyboard.press("x");
  const guest = await enter((await host.page.locator(".overlay .card a").getAttribute("href")) as string);
  await guest.page.locator(".overlay .card .taken").nth(1).waitFor();
  await guest.page.keyboard.down("z");
  await guest.page.keyboard.down("ArrowRight");
  await host.next("8 boats");
  await host.next("boat 2 turns and fires");
  await host.page.locator(".overlay .card").waitFor({ state: "hidden" });
});

test("a page that forbids eval is told that it cannot join, and plays alone", async () => {
  const policy = `<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline' blob:">`;
  const address = await publish(jumper(), (html) => html.replace(/<meta/, `${policy}<meta`));
  const { page, next } = await openDevice(browser, `${address}#room=ABCD`);
  await page.getByText("This page forbids eval, which online play needs, so it cannot join.").waitFor();
  await page.getByRole("button", { name: "Play alone" }).click();
  await next("seated 1 offline");
});
