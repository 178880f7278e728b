import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { crc32 } from "node:zlib";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../tooling/testing/chromium.ts";
import { startMote, writeFolder } from "../tooling/testing/cli.ts";
import { loadFolder } from "../tooling/testing/game.ts";
import { readPage } from "../tooling/testing/markdown.ts";
import { closeMenu, invitationUnder, openDevice } from "../tooling/testing/net/devices.ts";
import { TutorialReader } from "../tooling/testing/tutorial-reader.ts";
import { eventually, watchPage } from "../tooling/testing/watched-page.ts";

const tutorial = readPage("docs/tutorial.md");
const steps = tutorial.split(/^## /m).filter((section) => /^\d/.test(section));
const emptyFolder = writeFolder({});
const reader = new TutorialReader(emptyFolder);
const films = [];
afterAll(() => rmSync(emptyFolder, { recursive: true }));

/** Checksums of the screen while Space is tapped at uneven times, which both lands and misses. */
async function film(folder) {
  const game = await loadFolder(folder);
  const screens = Array.from({ length: 12 }, (_, tap) =>
    crc32(
      game
        .press("space")
        .play()
        .release("space")
        .play(125 + 2 * tap).pixels,
    ),
  );
  expect(game.warnings).toEqual([]);
  return screens.join();
}

test.each(steps.map((step) => [step.split("\n")[0], step]))("step %s", async (_, step) => {
  await reader.follow(step);
  const played = await film(reader.folder);
  if (step.includes("-- game.lua")) expect(films, "the new code changed nothing").not.toContain(played);
  films.push(played);
});

test("the commands printed what the text says", () => {
  expect(reader.printed).toContain("3 passed, 0 failed");
  expect(reader.printed).toContain(/viewport to (\d+ x \d+)/.exec(tutorial)[1]);
});

test("the exported game plays in a browser, and keeps its record", async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const url = pathToFileURL(join(reader.folder, "moon-hop.html")).href;
  const { page, errors } = await watchPage(await browser.newContext({ viewport: { width: 192, height: 256 } }), url);
  await eventually(async () => {
    await page.keyboard.press("Space");
    return page.evaluate(() => Object.keys(localStorage));
  }).toContainEqual(expect.stringMatching(/-best$/));
  expect([await page.title(), errors]).toEqual(["Moon Hop", []]);
});

test("a friend joins by the link, and takes the second turn", async () => {
  const commentary = `local update, said = _update
function _update()
  update()
  local now = #net.players() .. " playing, " .. launches .. " launched, " .. (ship.fuel and "flying" or "P" .. pilot())
  if now ~= said then console.log(now) end
  said = now
end`;
  appendFileSync(join(reader.folder, "game.lua"), `\nMELT = 0\n${commentary}`);
  const server = await startMote(["run", reader.folder, "--no-open", "--port", "0"]);
  const browser = await launchChromium(["--disable-3d-apis"]);
  onTestFinished(async () => {
    await browser.close();
    await server.stop();
  });
  const host = await openDevice(browser, server.url);
  const link = await invitationUnder(host.page, "Play online");
  await closeMenu(host.page);
  const friend = await openDevice(browser, link);
  await host.next("2 playing, 0 launched, P1");
  await host.page.keyboard.press("Space");
  await friend.next("2 playing, 1 launched, P2");
  await friend.page.keyboard.press("Space");
  await host.next("2 playing, 2 launched, P1");
});
