import { join } from "node:path";
import { expect, test } from "vitest";
import { writeFolder } from "../../tooling/testing/cli.ts";
import { codeBlocks, commandLines, readPage } from "../../tooling/testing/markdown.ts";
import { serveGame } from "../../tooling/testing/net/game-server.ts";
import { background, createLan } from "../../tooling/testing/net/hosts.ts";

const blocks = codeBlocks(readPage("docs/hosting.md"));
const CONFIGURATION = blocks.find(({ language }) => language === "haproxy").code;
const FLAGS = commandLines(blocks.find(({ code }) => code.includes("--proxy")).code)[0].slice(3);
const PROXY = "http://127.0.0.1:4780/";
const codes = (prefix: string) => Array.from({ length: 16 }, (_, at) => `${prefix}${at}`);
const health = (url: string) =>
  fetch(`${url}health`).then(
    (response) => response.json(),
    () => ({}),
  );

test("behind the manual's HAProxy, every room stays together while a server is added and one is drained", async () => {
  const addHost = createLan("10.0.0.10");
  const game = writeFolder({ "game.lua": "" });
  const start = async (address: string) => {
    const server = await serveGame(game, FLAGS, await addHost(address));
    return { ...server, health: () => health(`http://${address}:4780/`) };
  };
  const one = await start("10.0.0.11");
  background("haproxy", "-f", join(writeFolder({ "haproxy.cfg": CONFIGURATION }), "haproxy.cfg"));
  // Requests with no code take turns among the servers that are given new rooms.
  const nextAnswers = () => Promise.all(Array.from({ length: 4 }, () => health(PROXY)));
  await expect.poll(nextAnswers).toMatchObject(Array(4).fill({ rooms: 0 }));

  const everybody = [];
  /** Gives each one's seat. Someone who is sent to another server than the room's is refused. */
  const enter = (rooms: string[], options = { start: false }) =>
    Promise.all(
      rooms.map(async (code) => {
        const bot = one.enter(code, { address: PROXY, ...options });
        everybody.push({ code, bot });
        await bot.joined;
        return bot.player;
      }),
    ).then((seats) => [...new Set(seats)]);
  expect(await enter(codes("OLD"), { start: true })).toEqual([0]);

  const two = await start("10.0.0.12");
  await expect.poll(nextAnswers).toContainEqual(expect.objectContaining({ rooms: 0 }));
  expect(await enter(codes("OLD"))).toEqual([1]);
  expect(await enter(codes("MID"), { start: true })).toEqual([0]);
  const { rooms: onTwo } = await two.health();
  expect([onTwo > 0, onTwo < 16, (await one.health()).rooms]).toEqual([true, true, 32 - onTwo]);

  const drained = one.stop();
  await expect.poll(one.health).toMatchObject({ draining: true });
  await expect.poll(nextAnswers).toMatchObject(Array(4).fill({ draining: false }));
  expect(await enter(codes("OLD"))).toEqual([2]);
  expect(await enter(codes("MID"))).toEqual([1]);
  expect(await enter(codes("NEW"), { start: true })).toEqual([0]);
  expect(await two.health()).toMatchObject({ rooms: onTwo + 16 });

  const ticks = everybody.map(({ bot }) => bot.tick);
  await expect.poll(() => everybody.every(({ bot }, at) => bot.tick > ticks[at])).toBe(true);
  expect(everybody.filter(({ bot }) => bot.ending)).toEqual([]);
  for (const { code, bot } of everybody) if (!code.startsWith("NEW")) bot.leave();
  await drained;
  expect(await enter(codes("NEW"))).toEqual([1]);
  // Once the first server is gone, its codes can be used again.
  expect(await enter(codes("OLD"), { start: true })).toEqual([0]);
});
