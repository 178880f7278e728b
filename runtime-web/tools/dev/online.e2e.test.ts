import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { runMote } from "../../../tooling/testing/cli.ts";
import { startDevSession } from "../../../tooling/testing/dev-session.ts";
import { closeMenu, invitationUnder, openDevice } from "../../../tooling/testing/net/devices.ts";
import { eventually } from "../../../tooling/testing/watched-page.ts";

const GAME = `local jumps = 0
frames = 0
local function jump(player)
  jumps = jumps + 1
  floppy.put("all", (floppy.get("all") or 0) + 1)
  console.log("low jump " .. jumps .. " by " .. player, floppy.get("all"), frames, math.rnd(1000))
end
function _update()
  if #net.players() ~= seated then console.log(#net.players() .. " seated") end
  seated = #net.players()
  for _, player in ipairs(net.players()) do
    if ctrl.pressed("south", player) then jump(player) end
  end
end
function _draw(alpha)
  gfx.cls()
  frames = frames + 1
end`;

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium(["--disable-3d-apis"]);
});
afterAll(() => browser.close());

async function replayOf(scope: Pick<Page, "getByRole" | "getByText">, folder: string) {
  await scope.getByRole("button", { name: "Recording" }).click();
  await scope.getByText("Saved recording_000.json").waitFor();
  const { stdout, stderr } = await runMote([
    "run",
    folder,
    "--headless",
    "--input",
    join(folder, "recording_000.json"),
  ]);
  return { jumps: stdout.split("\n").filter((line) => line.includes("jump")), stderr };
}

test("--players shows one match on several screens, under its sliders, and a save reaches them all", async () => {
  const { page, next, log, edit, server, folder } = await startDevSession(browser, { "game.lua": GAME }, [
    "--players",
    "3",
  ]);
  const screen = (player: number) => page.frameLocator(`[title="Player ${player}"]`);
  const jumpOn = async (player: number, line: RegExp) => {
    await screen(player).locator("canvas.screen").click();
    await page.keyboard.press("z");
    await eventually(() => log.filter((each) => line.test(each)).length).toBe(3);
  };
  await next("3 seated");
  await eventually(server.output).toMatch(/game\.lua:17: _draw\(alpha\) changes the game's state here/);
  await jumpOn(2, /low jump 1 by 2 1 0/);
  await jumpOn(3, /low jump 2 by 3 2 0/);
  const jumps = [...new Set(log.filter((line) => line.includes("jump")))];
  expect(await replayOf(screen(1), folder)).toEqual({ jumps, stderr: "" });

  await page.getByLabel("Lag").fill("300");
  await screen(3).locator("canvas.screen").click();
  await page.keyboard.press("Escape");
  await screen(3)
    .getByText(/round trip [3-5]\d\d ms/)
    .waitFor();
  await page.keyboard.press("Escape");
  await page.getByLabel("Lag").fill("0");

  edit("game.lua", "low jump", "high jump");
  edit("game.lua", "  gfx.cls()", '  if tiny.frame % 30 == 0 then console.log("new code at", net.here()[1]) end');
  for (const player of [1, 2, 3]) await eventually(() => log).toContain(`new code at ${player}`);
  await jumpOn(2, /high jump 3 by 2 3 0/);
  const before = log.length;
  await screen(1).getByRole("button", { name: "Restart" }).click();
  await eventually(() => log.slice(before)).toContain("3 seated");
  await jumpOn(1, /high jump 1 by 1 4 0/);
  expect([server.output().match(/low jump 1/g)?.length, server.output()]).toEqual([
    1,
    expect.not.stringMatching(/differed/),
  ]);
});

test("a run that goes online half way is recorded as one, and the timeline waits until it has left", async () => {
  const host = await startDevSession(browser, { "game.lua": GAME });
  await host.next("1 seated");
  await host.page.keyboard.press("z");
  await host.next(/jump 1 by 1/);
  const guest = await openDevice(browser, await invitationUnder(host.page, "Play online"));
  await closeMenu(host.page);
  await guest.next("2 seated");
  await guest.page.keyboard.press("z");
  await host.next(/jump 2 by 2 2 [1-9]/);
  expect(await host.page.getByLabel("Timeline").count()).toBe(0);
  const jumps = host.log.filter((line) => line.includes("jump"));
  expect(await replayOf(host.page, host.folder)).toEqual({ jumps, stderr: "" });
  await guest.page.setViewportSize({ width: 720, height: 400 });
  await guest.page.getByRole("button", { name: "Recording" }).click();
  await guest.page.getByText("Only the screen that opened the room").waitFor();

  await host.page.keyboard.press("Escape");
  for (const name of ["Invite or leave", "Leave the room"]) await host.page.getByRole("button", { name }).click();
  await host.page.getByLabel("Timeline").waitFor();
  await guest.next("1 seated");
});

test("a screen that differs is repaired, and the author is told the Lua path", async () => {
  const game = `enemies = { { x = 1 }, { x = 2 } }
    function _update()
      if ctrl.pressed("south", 2) then enemies[2].x = math.floor(7.5) console.log("moved") end
      if ctrl.pressed("east", 2) then console.log("x is " .. enemies[2].x) end
    end`;
  const host = await startDevSession(browser, { "game.lua": game });
  // Stands in for a browser whose arithmetic has a fault.
  const before = () => {
    const { floor } = Math;
    Math.floor = (value) => (value === 7.5 ? 8 : floor(value));
  };
  const guest = await openDevice(browser, await invitationUnder(host.page, "Play online"), { before });
  await guest.page.locator("canvas.screen").waitFor();
  await guest.page.locator(".menu").waitFor({ state: "hidden" });
  await guest.page.keyboard.press("z");
  await eventually(host.server.output).toContain("was repaired: enemies[2].x was 8 here and 7 there.");
  await guest.page.keyboard.press("x");
  await guest.next("x is 7");
});
