import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeMessage } from "../../engine/net/match/wire/messages.ts";
import { runMote, writeFolder } from "../../tooling/testing/cli.ts";
import { serveGame } from "../../tooling/testing/net/game-server.ts";
import { installedPath } from "../installation.ts";

const press = (player: number) => ({ type: "pad", player, source: "gamepad", button: "south", down: true }) as const;
const onPress = (code: string) =>
  writeFolder({ "game.lua": `function _update()\nif ctrl.pressing("south") then ${code} end\nend` });

test.each([
  ["loops for ever", "while true do pcall(function() while true do end end) end", "is this an endless loop?", 60],
  ["eats memory", "local all = {} while true do all[#all + 1] = { #all } end", "not enough memory", 0],
])("a game that %s ends only its own room, and the others play on meanwhile", async (_, code, reason, leastTicks) => {
  const server = await serveGame(onPress(code));
  const [doomed, other] = [server.enter("A"), server.enter("B")];
  await expect.poll(() => Math.min(doomed.tick, other.tick)).toBeGreaterThan(30);
  const ticksMeanwhile = new Promise((resolve) => {
    const before = other.tick;
    doomed.link.onClose = (ending) => resolve([ending, other.tick - before]);
  });
  doomed.post(press(0));
  const [ending, ticks] = await ticksMeanwhile;
  expect(ending).toBe("crashed");
  expect(ticks).toBeGreaterThan(leastTicks);
  await expect.poll(server.output).toMatch(new RegExp(`A room: game.lua:2: .*${reason}`));
  await server.enter("A").joined;
  expect(other.ending).toBeUndefined();
});

test("a room is there for a player who reloads, closes when the last has left, and its recording replays", async () => {
  const game = onPress('if not said then console.log("pressed") end said = true');
  const recordings = join(writeFolder({}), "matches");
  const server = await serveGame(game, ["--recordings", recordings]);
  const heard = [];
  const first = server.enter("A", { name: "ADA", heard: (events) => heard.push(...events) });
  await first.joined;
  first.post(press(0));
  await expect.poll(() => heard).toContainEqual(press(0));
  first.link.close("left");
  await expect.poll(server.health).toMatchObject({ connections: 0, rooms: 1 });
  const stranger = server.enter("A", { start: false });
  await stranger.joined;
  const back = server.enter("A", { name: "ADA", start: false });
  await back.joined;
  expect([back.player, stranger.player, back.tick > first.tick]).toEqual([0, 1, true]);
  for (const bot of [back, stranger]) bot.leave();
  await expect.poll(server.health).toMatchObject({ rooms: 0, matches: 0 });
  const [file] = readdirSync(recordings);
  expect(await runMote(["run", game, "--headless", "--input", join(recordings, file)])).toMatchObject({
    stdout: "pressed\n",
    status: 0,
  });
});

test("a client cannot speak for another seat, name the players, or give the server a state", async () => {
  const server = await serveGame(onPress(""));
  const heard = [];
  const honest = server.enter("A", { heard: (events) => heard.push(...events) });
  await honest.joined;
  const liar = server.enter("A");
  await liar.joined;
  liar.post(press(0), { type: "seatData", player: 0, json: "1" }, { type: "room", code: "B" }, press(1));
  await expect.poll(() => heard).toContainEqual(press(1));
  expect(heard).not.toContainEqual(press(0));
  liar.post({ type: "seatData", player: 1, json: "1" });
  const forger = server.enter("A");
  await forger.joined;
  const state = { type: "state", tick: 0, seed: 0, startDate: { seconds: 0, zoneMinutes: 0 } } as const;
  forger.link.send(writeMessage(state, Buffer.from("os.exit()")));
  await expect.poll(() => [liar.ending, forger.ending, honest.ending]).toEqual(["invalid", "invalid", undefined]);
  expect(heard.filter(({ json, code }) => json || code === "B")).toEqual([]);
});

test("another game starts nothing, and --max-rooms refuses the room after the last", async () => {
  const server = await serveGame(onPress(""), ["--max-rooms", "1"]);
  await expect(server.enter("A", { cartridge: "another" }).joined).rejects.toThrow("cartridge");
  expect(await server.health()).toMatchObject({ rooms: 0, ticks: 0 });
  await server.enter("A").joined;
  await expect(server.enter("B").joined).rejects.toThrow("busy");
});

test("without node-datachannel it says so, and plays over the WebSocket", async () => {
  const elsewhere = writeFolder({});
  for (const path of ["dist", "package.json"]) cpSync(installedPath(path), join(elsewhere, path), { recursive: true });
  const server = await serveGame(onPress(""), [], { bin: join(elsewhere, "dist/mote.js") });
  expect(server.output()).toContain("node-datachannel is not installed");
  await server.enter("A").joined;
});
