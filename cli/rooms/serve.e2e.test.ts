import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { runMote, startMote, writeFolder } from "../../tooling/testing/cli.ts";
import { pairingWith } from "./platform.ts";

async function serve(...words: string[]) {
  const server = await startMote(["rooms", ...words, "--port", "0"]);
  onTestFinished(() => server.kill());
  const statuses = (...paths: string[]) =>
    Promise.all(paths.map(async (path) => (await fetch(server.url + path)).status));
  return { ...server, statuses };
}

async function exportWith(online?: unknown) {
  const folder = writeFolder({ "game.lua": "", "_tiny.json": JSON.stringify({ online }) });
  const { status, stderr } = await runMote(["export", folder, "--archive", join(folder, "game.zip")]);
  const files = status === 0 ? unzipSync(readFileSync(join(folder, "game.zip"))) : {};
  return { stderr, names: Object.keys(files), text: Buffer.concat(Object.values(files)).toString() };
}

test("it serves its game's export and its health, and nothing else", async () => {
  const withGame = await serve(writeFolder({ "game.lua": "", "notes.txt": "private" }));
  expect(withGame.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await withGame.statuses("", "pad.html", "health", "game.lua", "notes.txt")).toEqual([200, 200, 200, 404, 404]);
  const alone = await serve();
  expect(await alone.statuses("", "pad.html", "health")).toEqual([404, 404, 200]);
});

test("on SIGTERM it says that it is draining, carries a room that is in use, and exits when that ends", async () => {
  const server = await serve();
  const pairing = pairingWith(server.url);
  const room = pairing.own("pad", "SOFA", "K".repeat(12));
  await new Promise<void>((onOpen) => Object.assign(room, { onOpen }));
  const heard: number[] = [];
  room.onGuest = (link) => Object.assign(link, { onMessage: (message: Uint8Array) => heard.push(message[0]) });
  const guest = pairing.join("pad", "SOFA");
  guest.send(Uint8Array.of(1));
  await expect.poll(() => heard).toEqual([1]);
  const stopped = server.stop();
  await expect.poll(() => server.statuses("health", "accepting")).toEqual([503, 404]);
  guest.send(Uint8Array.of(2));
  await expect.poll(() => heard).toEqual([1, 2]);
  guest.close("left");
  await stopped;
});

test("an export has network code only with `online`, and names no server but the author's", async () => {
  const plain = await exportWith();
  expect(plain.names).not.toContain("pad.html");
  expect(plain.text).not.toMatch(/WebSocket|RTCPeerConnection/);
  const online = await exportWith({ relays: ["wss://relay.example"] });
  expect(online.names).toContain("pad.html");
  // Minified code has fields such as `{turn:a.turn}`.
  expect(new Set(online.text.match(/(?<![{,])\b(wss?:\/\/|stuns?:|turns?:)[\w-]+\.[\w.]+/g))).toEqual(
    new Set(["wss://relay.example"]),
  );
});

test.each([
  ["rooms.example.com", '"online.server" must be an address such as "https://rooms.example.com"'],
  [true, '"online" must be an address such as'],
  [{ server: "https://a.example", relays: ["wss://b.example"] }, 'either "server" or "relays"'],
  [{ relays: ["https://b.example"] }, `"online.relays[0]" must be a Nostr relay's address`],
  [{ server: "https://a.example", ice: ["turn:c.example"] }, '"username" and "credential" for a TURN server'],
])("an `online` of %j is refused by name", async (online, message) => {
  expect((await exportWith(online)).stderr).toContain(message);
});
