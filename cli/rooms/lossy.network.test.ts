import { once } from "node:events";
import { connect } from "node:net";
import { expect, test } from "vitest";
import { runMote, writeFolder } from "../../tooling/testing/cli.ts";
import { serveGame } from "../../tooling/testing/net/game-server.ts";
import { createLan } from "../../tooling/testing/net/hosts.ts";

const TAPS = 20;
/** A player's first second is left for WebRTC to connect, and the last seconds for the other's last taps to be played. */
const [FIRST_TAP, FRAMES] = [120, 900];
const GAME = `sum = 0
function _update()
  for player = 1, 2 do
    if ctrl.pressed("south", player) then
      sum = sum + math.sin(tiny.frame * player) * math.random()
      console.log(player, sum)
    end
  end
end`;

/** Loses a tenth of what comes and goes, and counts what WebRTC has brought. */
const lossy = (udp: string) => `table ip faults {
  counter lost {}
  counter direct {}
  chain in { type filter hook input priority 0; numgen random mod 10 == 0 counter name lost drop; udp sport 4780 counter name direct; }
  chain out { type filter hook output priority 0; numgen random mod 10 == 0 counter name lost drop; meta l4proto udp ${udp}; }
}`;

test("with 10% loss and 150 ms of delay, a player on WebRTC and one on the WebSocket lose no press and never differ", async () => {
  const taps = Array.from({ length: 2 * TAPS }, (_, at) => ({
    frame: FIRST_TAP + at * 6,
    [at % 2 ? "up" : "down"]: "z",
  }));
  const folder = writeFolder({ "game.lua": GAME, "taps.json": JSON.stringify(taps) });
  const addHost = createLan("10.0.0.10");
  const delay = { mean: 75, jitter: 15 };
  const hosts = [await addHost("10.0.0.21", delay), await addHost("10.0.0.22", delay)];
  const began = performance.now();
  await expect(once(connect(1, hosts[0].address), "connect")).rejects.toThrow("ECONNREFUSED");
  expect(performance.now() - began).toBeGreaterThan(120);
  hosts[0].run("nft", lossy("accept"));
  hosts[1].run("nft", lossy("drop"));

  const server = await serveGame(folder, ["--host", "--port", "4780", "--room", "A"]);
  const words = ["--join", "http://10.0.0.10:4780/#room=A", "--frames", `${FRAMES}`, "--input", "taps.json"];
  const runs = await Promise.all(
    hosts.map(({ under }) => runMote(["run", "--headless", ...words], { cwd: folder, under })),
  );

  expect(runs).toMatchObject(Array(2).fill({ status: 0, stderr: "" }));
  // Whoever came second has missed the first lines.
  const [shorter, longer] = runs.map(({ stdout }) => stdout).sort((a, b) => a.length - b.length);
  expect(longer.slice(-shorter.length)).toBe(shorter);
  expect([longer.match(/^1 /gm)?.length, longer.match(/^2 /gm)?.length]).toEqual([TAPS, TAPS]);
  expect(await server.health()).toMatchObject({ repairs: 0 });
  const counted = (name: string) =>
    hosts.map((host) => Number(/packets (\d+)/.exec(host.run("nft", `list counter ip faults ${name}`))?.[1]));
  expect(Math.min(...counted("lost"))).toBeGreaterThan(10);
  expect(counted("direct").map((packets) => packets > 200)).toEqual([true, false]);
});
