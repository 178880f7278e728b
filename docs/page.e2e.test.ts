// The recipes of page.md as they are printed, with each service replaced by a mock on this machine.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { installedPath } from "../cli/installation.ts";
import { launchChromium } from "../tooling/testing/chromium.ts";
import { runMote, writeFolder } from "../tooling/testing/cli.ts";
import { codeBlocks, readPage } from "../tooling/testing/markdown.ts";
import { eventually, watchPage } from "../tooling/testing/watched-page.ts";

const blocks = codeBlocks(readPage("docs/page.md")).filter(({ language }) => language === "js");
const scripts = blocks.map(({ code }) => code).filter((code) => code.startsWith("// page.js"));
const recipe = (service) => scripts.find((code) => code.startsWith(`// page.js for ${service}`));

const POKI = `const call = (name, result) => async () => (console.log("poki", name), result);
window.PokiSDK = Object.fromEntries(["init", "gameLoadingFinished", "gameplayStart", "gameplayStop", "commercialBreak"].map((name) => [name, call(name)]));
PokiSDK.rewardedBreak = () => new Promise((done) => { console.log("poki rewardedBreak"); window.endAdvert = done; });`;
const REVENUECAT = `export const ErrorCode = { UserCancelledError: 1, NetworkError: 10 };
export class PurchasesError extends Error { constructor(errorCode) { super(); this.errorCode = errorCode; } }
const product = { webBillingProduct: { price: { formattedPrice: "$2.99" } } };
export const Purchases = {
  generateRevenueCatAnonymousAppUserId: () => "user" + Math.random(),
  configure: ({ appUserId }) => ({
    getOfferings: async () => ({ current: { availablePackages: [product] } }),
    isEntitledTo: async (name) => localStorage["bought by " + appUserId] === name,
    async purchase({ rcPackage }) {
      if (window.refusal) throw new PurchasesError(ErrorCode[window.refusal]);
      if (rcPackage === product) localStorage["bought by " + appUserId] = "galleon";
    },
  }),
};`;
/** A key sends the message that it stands for, and all that comes back is logged. */
const relay = (messages) => `local messages = { ${messages} }
console.log("ready")
function _update()
  for key, name in pairs(messages) do if ctrl.pressed(keys[key]) then page.send(name, { name = "Ada", score = 7 }) end end
  for name, value in page.receive do
    if name == "store" then value = tostring(value.owned) .. " " .. value.price end
    if name == "scores" then value = value and value[1].name .. " " .. value[1].score end
    console.log(name, value)
  end
end`;

const served = {};
const scores = [];
const server = createServer(async (request, response) => {
  if (request.method === "POST") scores.push(JSON.parse(await text(request)));
  const body = request.url === "/my-game" && !served.down ? JSON.stringify(scores) : served[request.url];
  response.writeHead(body ? 200 : 503, {
    "content-type": request.url.endsWith(".js") ? "text/javascript" : "text/html",
  });
  response.end(body);
});
let browser: Browser;
beforeAll(async () => {
  [browser] = await Promise.all([launchChromium(), once(server.listen(0, "127.0.0.1"), "listening")]);
});
afterAll(() => Promise.all([browser?.close(), server.close()]));

async function play(cwd) {
  expect(await runMote(["export", "--html", "game.html"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  served["/"] = readFileSync(join(cwd, "game.html"));
  const context = await browser.newContext({ viewport: { width: 640, height: 360 } });
  onTestFinished(() => context.close());
  const watched = await watchPage(context, `http://127.0.0.1:${server.address().port}/`);
  const answer = (key, line) => watched.page.keyboard.press(key).then(() => watched.next(line));
  return { ...watched, answer };
}

async function playRecipe(service, messages, files = {}) {
  const script = recipe(service).replace(/https:\/\/[\w.-]+/g, "");
  const played = await play(
    writeFolder({ "_tiny.json": '{ "page": "page.js" }', "game.lua": relay(messages), "page.js": script, ...files }),
  );
  await played.next("ready");
  return played;
}

test("each script type-checks, and RevenueCat's real package can be exported", async () => {
  const compilerOptions = {
    checkJs: true,
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: "es2022",
    module: "preserve",
    types: [],
  };
  const paths = { "mote-engine/web": [installedPath("runtime-web/embed/types.ts")] };
  const cwd = writeFolder({
    ...Object.fromEntries(scripts.map((code, index) => [`recipe${index}.js`, code])),
    "tsconfig.json": JSON.stringify({ compilerOptions: { ...compilerOptions, paths } }),
    "_tiny.json": '{ "page": "page.js" }',
    "page.js": recipe("RevenueCat"),
    "game.lua": "",
  });
  symlinkSync(installedPath("node_modules"), join(cwd, "node_modules"));
  expect(spawnSync(installedPath("node_modules/.bin/tsc"), { cwd, encoding: "utf8" })).toMatchObject({
    status: 0,
    stdout: "",
  });
  await runMote(["export", "--html", "game.html"], { cwd });
  expect(readFileSync(join(cwd, "game.html"), "utf8")).toContain("\n@revenuecat/purchases-js\n");
});

test("RevenueCat: cancelling, failing, buying and restoring", async () => {
  const mock = { "node_modules/@revenuecat/purchases-js/index.js": REVENUECAT };
  const { page, answer, next } = await playRecipe("RevenueCat", 's = "store", b = "buy", r = "restore"', mock);
  await answer("s", "store false $2.99");
  await answer("r", "result nothing");
  for (const [refusal, result] of [
    ["UserCancelledError", "cancelled"],
    ["NetworkError", "failed"],
    ["", "owned"],
  ]) {
    await page.evaluate(`window.refusal = "${refusal}"`);
    await answer("b", `result ${result}`);
  }
  await page.reload();
  await next("ready");
  await answer("r", "result owned");
});

test("a leaderboard, up and down", async () => {
  const { answer } = await playRecipe("a leaderboard", 's = "score"');
  await answer("s", "scores Ada 7");
  served.down = true;
  await answer("s", "scores false");
});

test("Poki: its calls in order, the game held for an advert, and no hang behind an ad blocker", async () => {
  served["/scripts/v2/poki-sdk.js"] = POKI;
  const { page, answer, log, next } = await playRecipe("Poki", 'g = "start", s = "stop", a = "advert", r = "reward"');
  await eventually(() => log).toContain("poki gameLoadingFinished");
  await answer("g", "poki gameplayStart");
  await answer("Escape", "poki gameplayStop");
  await answer("Escape", "poki gameplayStart");
  await answer("s", "poki gameplayStop");
  await answer("a", "advert false");
  await answer("r", "poki rewardedBreak");
  await page.keyboard.press("g");
  await page.evaluate("new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))");
  expect(log.at(-1)).toBe("poki rewardedBreak");
  await page.evaluate("endAdvert(true)");
  await next("reward true");
  served["/scripts/v2/poki-sdk.js"] = undefined;
  await page.reload();
  await next("ready");
  await answer("r", "reward false");
});

test("Boat Battle's pretend store ends well each way, and the page remembers", async () => {
  const cwd = writeFolder({});
  cpSync(installedPath("carts/boat-battle"), cwd, { recursive: true });
  const watcher = `local update, shop, last = _update, require("shop")
    function _update()
      update()
      local now = shop.sheet and (shop.sheet.news or "offer") or stage .. (shop.galleon and " galleon " or " gunboat ") .. tostring(shop.store and shop.store.owned)
      if now ~= last then console.log(now) end
      last = now
    end`;
  writeFolder({ "game.lua": `${readFileSync(join(cwd, "game.lua"), "utf8")}\n${watcher}` }, cwd);
  const { page, answer, next } = await play(cwd);
  await next("title gunboat false");
  await answer("ArrowDown", "title galleon false");
  await answer("z", "offer");
  const checkOut = async (button, news) => {
    await page.keyboard.press("z");
    await page.getByRole("dialog").getByText("No real money").waitFor();
    await page.getByRole("button", { name: button }).click();
    await next(news);
  };
  await checkOut("Cancel", "Nothing was bought.");
  await checkOut("Make it fail", /Try again/);
  await checkOut("Pretend to pay", "title galleon true");
  await answer("z", "countdown galleon true");
  await page.reload();
  await next("title gunboat true");
});
