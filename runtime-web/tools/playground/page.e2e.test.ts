import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContext, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { fixedFile, type Listening, listen } from "../../../cli/server/http.ts";
import { launchChromium } from "../../../tooling/testing/chromium.ts";
import { writeFolder } from "../../../tooling/testing/cli.ts";
import { eventually, watchPage } from "../../../tooling/testing/watched-page.ts";
import { codeToLink } from "./link.ts";

const COUNTER = `presses = 0
function _update()
  if ctrl.pressed(keys.x) then presses = presses + 1 console.log("<b>" .. presses) end
end
`;
const SAVER = 'console.log(floppy.get("secret") or "nothing") floppy.put("secret", "mine")';
const site = writeFolder({});

let browser: Browser;
let server: Listening;
let context: BrowserContext;
let page: Page;

beforeAll(async () => {
  execFileSync(process.execPath, ["--import", "tsx", "tooling/build/playground.ts", site]);
  const routes = readdirSync(site).map((name) => [`GET /a/b/${name}`, fixedFile(name, readFileSync(join(site, name)))]);
  [browser, server] = await Promise.all([launchChromium(), listen({ routes: Object.fromEntries(routes), port: 0 })]);
});
afterAll(async () => {
  server?.close();
  await browser?.close();
  rmSync(site, { recursive: true });
});
beforeEach(async () => {
  // Narrow, since a small picture is quick to draw without a GPU.
  context = await browser.newContext({ viewport: { width: 700, height: 500 } });
  page = await context.newPage();
});
afterEach(() => context.close());

const visit = (fragment = "", tab = page) => tab.goto(`${server.url}a/b/index.html${fragment}`);
const visitCode = async (code) => visit(`#code=${await codeToLink(code)}`);
const logged = () => eventually(() => page.locator(".log div").allTextContents());
const code = (tab = page) => eventually(async () => (await tab.locator(".cm-line").allTextContents()).join("\n"));
const trouble = () => eventually(async () => (await page.locator(".trouble:visible").allTextContents()).join());
const notice = () => eventually(() => page.getByRole("alert").first().textContent());

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function append(text) {
  await page.getByLabel("Lua code").press("Control+End");
  await page.keyboard.insertText(text);
}

async function replaceAll(text) {
  await page.getByLabel("Lua code").press("Control+a");
  await page.keyboard.insertText(text);
}

test("edits keep the game going, errors are marked, and keys go to one side at a time", async () => {
  await visit();
  await code().toContain("-- Comet");
  await replaceAll(`${COUNTER}console.log("started")\n`);
  await logged().toEqual(["started"]);
  await press("Control+Enter", "x");
  await logged().toContain("<b>1");

  await press("Control+Enter", "x");
  await trouble().toContain("game.lua:6: syntax error");
  expect(await page.locator(".error-line").textContent()).toBe("x");
  await press("Control+Enter", "x");
  await logged().toEqual(["started", "<b>1", "<b>2"]);

  await press("Control+Enter", "Backspace");
  await append('function _draw() if presses == 2 then error("<i>two") end end');
  await trouble().toContain("game.lua:6: <i>two");
  await press("F2");
  await trouble().toBe("");
  await logged().toEqual(["started"]);

  await append("\nwhile true do console.log(1) end");
  await trouble().toContain("game.lua:7: the script ran for more than 0.25 s");
  await press("Control+z");
  await trouble().toBe("");

  await replaceAll("");
  await page.keyboard.type("shape.circl");
  await eventually(() => page.locator(".help").textContent()).toMatch(/^shape\.circle\(x: number.*Draws a circle/);
  expect(await page.getByRole("option", { name: /^circle/ }).allTextContents()).toEqual([
    "circle(x, y, radius, color?)",
    expect.stringMatching(/^circlef\(/),
  ]);
});

test("completion offers only what begins as typed, leaves new names alone, and knows the callbacks", async () => {
  const offered = () => page.locator(".cm-completionLabel").allTextContents();
  await visit("#new");
  await replaceAll("");
  await page.keyboard.type("x = tin");
  await eventually(offered).toEqual(["tiny"]);
  await replaceAll("");
  await page.keyboard.type("local px, py\nfunction _up", { delay: 30 });
  await eventually(offered).toEqual(["_update"]);
  await code().toBe("local px, py\nfunction _up");
});

test("a notice goes with the edit that outdates it, and a restart closes the pause menu", async () => {
  await visitCode(`${COUNTER}console.log("started")`);
  await logged().toEqual(["started"]);
  await page.getByRole("button", { name: "Share" }).click();
  await notice().toContain("holds the code as it is now");
  await append(" oops");
  expect(await page.getByRole("alert").count()).toBe(0);
  await page.getByText("Download").click();
  await notice().toContain("does not compile");
  await append("= 1");
  expect(await page.getByRole("alert").count()).toBe(0);

  await press("Control+Enter", "Escape");
  await page.getByRole("dialog").waitFor();
  await press("F2");
  await logged().toEqual(["started"]);
  await press("x");
  await logged().toEqual(["started", "<b>1"]);
});

test("links and examples leave a draft alone, and cannot read its saves or another game's", async () => {
  await visit("#new");
  await replaceAll(SAVER);
  await logged().toEqual(["nothing"]);
  const draft = page.url();
  await page.evaluate(() => localStorage.setItem("mote-playground-secret", '"theirs"'));

  await page.getByRole("button", { name: "Share" }).click();
  await page.goto(await page.getByLabel("Link").inputValue());
  await page.getByRole("button", { name: "Delete" }).waitFor({ state: "hidden" });
  await logged().toEqual(["nothing"]);
  await code().toBe(SAVER);

  // An edit makes the link's code a draft, whose saves are still its own.
  await visitCode('console.log(floppy.get("secret") or "unread")');
  await logged().toEqual(["unread"]);
  await append(' console.log("edited")');
  await logged().toEqual(["unread", "edited"]);
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("button", { name: "Delete" }).click();
  await code().toBe(SAVER);

  await page.getByLabel("Examples").selectOption({ label: "map.count" });
  await logged().toEqual(["Meadow"]);
  await visit("#code=eJwrKMrMK9Ew");
  await notice().toContain("This link is damaged");
  await code().toBe(SAVER);
  expect(page.url()).toBe(draft);

  await page.reload();
  await logged().toEqual(["mine"]);
  const other = await context.newPage();
  await visit("", other);
  await code(other).toBe(SAVER);
  await append(" -- more");
  await code(other).toBe(`${SAVER} -- more`);
});

test("a download plays from the disk, and carries licences but no editor", async () => {
  await visitCode(`-- A </title> é\n${COUNTER}console.log("started")`);
  await logged().toEqual(["started"]);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download").click()]);
  const file = join(site, "download.html");
  await download.saveAs(file);

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await append(" oops");
  await notice().toContain("your edits are not kept");
  await page.getByText("Download").click();
  await notice().toContain("does not compile");
  await page.close();

  const game = await watchPage(context, pathToFileURL(file).href);
  await game.next("started");
  await game.page.keyboard.press("x");
  await game.next("<b>1");
  expect(await game.page.title()).toBe("A </title> é");
  expect(readFileSync(file, "utf8")).toContain("\nfengari\n");
  expect(readFileSync(file, "utf8")).not.toMatch(/codemirror|cm-editor/);
  expect(readFileSync(join(site, "licenses.txt"), "utf8")).toContain("@codemirror/view");
});

test("a link and a draft from 0.1.0 open, the draft with its saves", async () => {
  await visit("#code=eJxLzs8rzs9J1cvJT9dQyji8MicnXyGtKD9XIVEhJzMvW0mTCwDnLgxB");
  await logged().toEqual(["héllo from a link"]);
  await page.evaluate((code) => {
    localStorage.setItem("mote-playground:draft:00ff00ff00ff00ff", JSON.stringify({ code, edited: 1_790_000_000_000 }));
    localStorage.setItem("mote-playground:save:00ff00ff00ff00ff:mote-playground-secret", '"from before"');
  }, SAVER);
  await visit();
  await logged().toEqual(["from before"]);
});
