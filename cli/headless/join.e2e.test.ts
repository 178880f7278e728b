import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runMote, writeFolder } from "../../tooling/testing/cli.ts";
import { serveGame } from "../../tooling/testing/net/game-server.ts";

const GAME = `function _update()
  for player = 1, 2 do
    if ctrl.pressed("south", player) then console.log("press", player, tiny.frame, math.random(1000)) end
  end
  if ctrl.pressed("east") then error("broken") end
end`;
const taps = (key: string, ...frames: number[]) =>
  JSON.stringify(frames.flatMap((frame) => ["down", "up"].map((way, at) => ({ frame: frame + at * 3, [way]: key }))));

async function setUp(files = {}) {
  const folder = writeFolder({ "game.lua": GAME, ...files });
  const server = await serveGame(folder, ["--room", "a"]);
  const play = (frames: number, ...words: string[]) =>
    runMote(["run", ".", "--headless", "--join", `${server.url}#room=A`, "--frames", `${frames}`, ...words], {
      cwd: folder,
    });
  return { folder, server, play };
}

test("two players on a bad network print each confirmed line once, and the same ones", async () => {
  const { folder, server, play } = await setUp({ "taps.json": taps("z", 1, 20, 40) });
  const watching = play(420);
  await expect.poll(server.health).toMatchObject({ connections: 1 });
  const bad = ["--lag", "150", "--jitter", "30", "--loss", "10"];
  const tapper = await play(100, "--input", "taps.json", "--screenshot", "last.png", ...bad);
  expect(tapper).toEqual({ status: 0, stderr: "", stdout: expect.stringMatching(/^(press 2 \d+ \d+\n){3}$/) });
  expect(await watching).toEqual(tapper);
  expect(readFileSync(join(folder, "last.png")).subarray(1, 4).toString()).toBe("PNG");
});

test("the game's error ends the run", async () => {
  const { play } = await setUp({ "taps.json": taps("x", 5) });
  const { status, stderr } = await play(600, "--input", "taps.json");
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^game.lua:5: broken/)]);
});

test("a wrong code, another game and a server that has gone each give a sentence", async () => {
  const { folder, server } = await setUp();
  const complaint = async (game: string, code: string) => {
    const { status, stderr } = await runMote(["run", game, "--headless", "--frames", "1", "--join", server.url + code]);
    return `${status} ${stderr}`;
  };
  expect(await complaint(folder, "#room=B")).toMatch(/^1 .*No room has this code/);
  expect(await complaint(writeFolder({ "game.lua": "" }), "#room=A")).toMatch(/^1 .*another game/);
  expect(await complaint(folder, "")).toMatch(/^1 .*--join takes a room's link/);
  await server.kill();
  expect(await complaint(folder, "#room=A")).toMatch(/^1 .*cannot be reached/);
});
