import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../tooling/testing/chromium.ts";
import { runMote, writeFolder } from "../../tooling/testing/cli.ts";
import { openDevice } from "../../tooling/testing/net/devices.ts";
import { serveGame } from "../../tooling/testing/net/game-server.ts";
import { pairingWith } from "./platform.ts";

const GAME = `function _update()
  local seat = page.seat(1)
  local now = seat and seat.name .. " " .. tostring(seat.gold) .. " " .. tostring(seat.token)
  if now ~= before then console.log(now) end
  before = now
end`;
const ADMIT = `export default async function (data) {
  await new Promise((resolve) => setTimeout(resolve, 100));
  return data?.token === undefined ? false : { name: data.name, gold: data.token === "paid" };
}`;

async function serve(files = {}) {
  const folder = writeFolder({ "game.lua": GAME, "admit.mjs": ADMIT, ...files });
  return serveGame(folder, ["--room", "A", "--admit", join(folder, "admit.mjs")]);
}

test("others see only what the module has written, at joining and after, and a refused caller sees nothing", async () => {
  const server = await serve();
  const seen = [];
  const heard = (events) => seen.push(...events.flatMap(({ json }) => json ?? []));
  await server.enter("A", { data: '{"name":"Ada","token":"paid"}', heard }).joined;
  await expect(server.enter("A").joined).rejects.toThrow("refused");
  await expect(server.enter("NEW").joined).rejects.toThrow("refused");
  expect(await server.health()).toMatchObject({ rooms: 1, matches: 1 });

  const liar = server.enter("A", { data: '{"name":"Bob","token":"free","gold":true}' });
  for (const name of ["Rob", "Bert"]) liar.tell({ type: "data", data: `{"name":"${name}","token":"","gold":true}` });
  await expect.poll(() => seen.length).toBe(3);
  expect(seen.slice(1)).toEqual(['{"name":"Bob","gold":false}', '{"name":"Bert","gold":false}']);
  liar.tell({ type: "data" });
  await expect.poll(() => liar.ending).toBe("refused");
});

test("no page may host a match of its own there", async () => {
  const room = pairingWith((await serve()).url).own("match", "MINE", "K".repeat(12));
  expect(await new Promise((onClose) => Object.assign(room, { onClose, onOpen: onClose }))).toBe("refused");
});

test("a page brings what its script gave to setSeat, and is told if it is refused", async () => {
  const script = `export default (game) => {
    if (location.search) game.setSeat({ name: "Ada", token: "paid" });
  }`;
  const { url } = await serve({ "page.js": script, "_tiny.json": '{"page":"page.js"}' });
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const refused = await openDevice(browser, `${url}#room=A`);
  await refused.page.getByText("The server has not let you into this room.").waitFor();
  const buyer = await openDevice(browser, `${url}?buyer#room=A`);
  await buyer.next("Ada true nil");
});

test.each([
  [undefined, "admit.mjs: it does not exist."],
  ["export const admit = 1", "admit.mjs must export a function as its default"],
  ["export default function (", "admit.mjs: Unexpected end of input"],
])("a module of %j stops the command", async (source, message) => {
  const folder = writeFolder({ "game.lua": "", ...(source && { "admit.mjs": source }) });
  const { status, stderr } = await runMote(["rooms", folder, "--port", "0", "--admit", join(folder, "admit.mjs")]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});
