// mote.js has lost methods and names that the other builds keep, so it has to show that it can still do everything.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { catalogue } from "../../cli/reference/catalogue.ts";
import { launchChromium } from "../testing/chromium.ts";
import { runMote, writeFolder } from "../testing/cli.ts";
import { serveFiles } from "../testing/static-host.ts";
import { watchPage } from "../testing/watched-page.ts";
import { GAME } from "./playground-kit.ts";

const examples = catalogue()
  .flatMap(({ members, handles }) => [...members, ...handles.flatMap(({ methods }) => methods)])
  .flatMap(({ example }) => (example && !/tiny\.exit|os\.|console\./.test(example) ? example : []));

const SOURCE = `local EXAMPLES = { ${examples.map((code) => `[==[${code}]==]`).join(", ")} }
local weak = setmetatable({}, { __mode = "v" })
weak.lost, weak.held = {}, { x = 0 }
juice.tween(weak.held, { x = 1 }, 1000)

local function try(code)
  local globals = setmetatable({}, { __index = _ENV })
  load(code, "example", "t", globals)()
  for _, name in ipairs({ "_init", "_update", "_draw" }) do (rawget(globals, name) or type)(1) end
end

local function picture()
  local sum = 0
  for at = 0, 256 * 256 - 1, 97 do sum = (sum * 31 + (gfx.pget(at % 256, at // 256) or 0)) % 1000003 end
  return sum
end

local at, ended = 0, false
function _update()
  for _ = 1, 5 do
    at = at + 1
    if EXAMPLES[at] then console.log(at, select(2, pcall(try, EXAMPLES[at])) or "ran", picture()) end
  end
  if at >= #EXAMPLES and not ended and tiny.frame > 70 then
    ended = true
    console.log("done", weak.lost == nil, weak.held ~= nil)
  end
end`;

let browser: Browser;
let folder: string;
beforeAll(async () => {
  folder = writeFolder({});
  cpSync(GAME, folder, { recursive: true });
  writeFolder({ "game.lua": SOURCE }, folder);
  [browser] = await Promise.all([launchChromium(), runMote(["export", "--html", "game.html"], { cwd: folder })]);
});
afterAll(() => browser.close());

test.each([
  ["compiled", {}],
  ["fengari", { "content-security-policy": "script-src 'unsafe-inline' data:" }],
])("an export runs the reference's examples as the command does, on the %s tier", async (tier, headers) => {
  const expected = await runMote(["run", folder, "--headless", "--frames", "200", "--vm", tier]);
  const site = await serveFiles({ "/game.html": readFileSync(join(folder, "game.html")) }, headers);
  const context = await browser.newContext({ viewport: { width: 256, height: 256 } });
  onTestFinished(async () => void (await Promise.all([context.close(), site.close()])));
  // The seed of a headless run.
  await context.addInitScript("crypto.getRandomValues = (numbers) => numbers");
  const { next, log } = await watchPage(context, `${site.origin}/game.html`);
  await next(/^done/);
  expect(log).toEqual(expected.stdout.trimEnd().split("\n"));
  expect(log.filter((line) => line.includes(" ran ")).length).toBeGreaterThan(0.9 * examples.length);
});
