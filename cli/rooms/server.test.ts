import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import type { Link } from "../../engine/net/link/link.ts";
import {
  envelope,
  Frame,
  MAX_FRAME_BYTES,
  MAX_OWNER_MESSAGE_BYTES,
  PROTOCOL,
  ServerFrame,
} from "../../engine/net/protocol.ts";
import { startRoomServer } from "../../tooling/testing/net/room-server.ts";
import { addressOf } from "./address.ts";
import { LIMITS, type Limits } from "./limits.ts";
import { pairingWith } from "./platform.ts";

const KEY = "K".repeat(12);
const soon = <T>(read: () => T) => expect.poll(read, { timeout: 20_000, interval: 5 });

async function setUp(limits?: Partial<Limits>) {
  const time = { now: 0 };
  const { server, address } = await startRoomServer({ limits, now: () => time.now });
  const pairing = pairingWith(address);
  /** Owns a room, and notes all that its guests send as `guest: first byte`. */
  const own = async (code = "SOFA", key = KEY) => {
    const room = pairing.own("pad", code, key);
    const seen = { links: [] as Link[], heard: [] as string[], ending: "" };
    room.onGuest = (link) => {
      const guest = seen.links.push(link);
      link.onMessage = link.onPacket = (bytes) => seen.heard.push(`${guest}: ${bytes[0]}`);
      link.onClose = (ending) => seen.heard.push(`${guest}: ${ending}`);
    };
    await new Promise<void>((resolve) => {
      room.onOpen = resolve;
      room.onClose = (ending) => {
        seen.ending = ending;
        resolve();
      };
    });
    return Object.assign(seen, { room });
  };
  /** A bare socket, and what the server answered. `from` is what a proxy on this machine would say. */
  const call = async (query: Record<string, string> = {}, from?: string) => {
    const all = new URLSearchParams({ protocol: String(PROTOCOL), kind: "pad", role: "join", code: "SOFA", ...query });
    const headers = from ? { "x-forwarded-for": from } : {};
    const socket = new WebSocket(`${address}rooms?${all}`, { headers });
    onTestFinished(() => socket.terminate());
    const closed = once(socket, "close").then(([code, reason]) => String(reason) || code);
    return { socket, closed, answer: await Promise.race([closed, once(socket, "message").then(() => "ready")]) };
  };
  return { time, server, pairing, own, call };
}

test("an owner and its guests exchange messages and packets, each under its own link", async () => {
  const { pairing, own } = await setUp();
  const owner = await own();
  const got: Uint8Array[][] = [[], []];
  const guests: Link[] = [];
  for (const index of [0, 1]) {
    guests.push(pairing.join("pad", "SOFA"));
    guests[index].onMessage = (message) => got[index].push(message);
    guests[index].send(Uint8Array.of(10 + index));
    await soon(() => owner.heard).toContain(`${index + 1}: ${10 + index}`);
  }
  const state = new Uint8Array(300_000).map((_, i) => i % 251);
  owner.links[1].send(state);
  guests[0].post(Uint8Array.of(12));
  guests[0].close("left");
  await soon(() => got.map((messages) => messages.map((each) => Buffer.compare(each, state)))).toEqual([[], [0]]);
  await soon(() => owner.heard).toEqual(["1: 10", "2: 11", "1: 12", "1: left"]);
  const ending = new Promise((resolve) => Object.assign(guests[1], { onClose: resolve }));
  owner.links[1].close("full");
  expect(await ending).toBe("full");
});

test.each([
  [{ code: "WRONG" }, "unknown"],
  [{ code: "sofa" }, "unknown"],
  [{ kind: "match" }, "unknown"],
  [{ kind: "match", role: "start" }, "unknown"],
  [{ protocol: String(PROTOCOL + 1), role: "newer" }, "version"],
  [{ role: "admin" }, "invalid"],
  [{ role: "own" }, "taken"],
  [{ role: "own", key: "X".repeat(12) }, "taken"],
  [{ role: "own", key: "short" }, "invalid"],
])("a call with %j is refused as %s", async (query, ending) => {
  const { own, call } = await setUp();
  const owner = await own();
  expect([(await call(query)).answer, owner.ending]).toEqual([ending, ""]);
});

test("an owner with the key takes its room back, and the guests are told to come again", async () => {
  const { own, call } = await setUp();
  const first = await own();
  const guest = await call();
  const second = await own();
  await soon(() => first.ending).toBe("left");
  expect([second.ending, await guest.closed, (await call()).answer]).toEqual(["", "left", "ready"]);
});

test("guessing is throttled for each address, and one code tried again and again is one guess", async () => {
  const { time, server, own, call } = await setUp();
  for (let i = 0; i <= LIMITS.wrongCodesPerMinute; i++) expect((await call()).answer).toBe("unknown");
  await own();
  for (let i = 1; i < LIMITS.wrongCodesPerMinute; i++) expect((await call({ code: `X${i}` })).answer).toBe("unknown");
  expect([(await call()).answer, (await call({}, "203.0.113.9")).answer]).toEqual(["throttled", "ready"]);
  time.now += 60_000;
  server.sweep();
  expect((await call({ role: "own", code: "NEXT" })).answer).toBe("ready");
});

describe("a guest is closed, and the room goes on, after", () => {
  test.each<[string, (socket: WebSocket) => void, string | number]>([
    ["text", (socket) => socket.send("hello"), "invalid"],
    ["an empty frame", (socket) => socket.send(new Uint8Array(0)), "invalid"],
    ["an envelope in another's name", (socket) => socket.send(envelope(ServerFrame.carry, 1, [0, 9])), "invalid"],
    ["a packet that is too long", (socket) => socket.send(new Uint8Array(2000)), "invalid"],
    ["a frame that is too long", (socket) => socket.send(new Uint8Array(2 * MAX_FRAME_BYTES).fill(1)), 1009],
    [
      "too many frames",
      (socket) => {
        for (let i = 0; i <= LIMITS.guestFrames.burst; i++) socket.send(Uint8Array.of(Frame.packet, 1));
      },
      "invalid",
    ],
  ])("%s", async (_, misbehave, ending) => {
    const { own, call } = await setUp();
    const owner = await own();
    const [good, bad] = [await call(), await call()];
    misbehave(bad.socket);
    expect(await bad.closed).toBe(ending);
    good.socket.send(Uint8Array.of(Frame.message, 5));
    await soon(() => owner.heard.filter((line) => line.startsWith("1:"))).toEqual(["1: 5"]);
  });
});

test.each(["own", "start"])("asking to %s rooms is no way round the throttle", async (role) => {
  const { own, call } = await setUp({ newRoomsPerMinute: 2, wrongCodesPerMinute: 2 });
  await own();
  for (const code of "ABCD") await call({ role, code }, "203.0.113.5");
  expect((await call({ role }, "203.0.113.5")).answer).toBe("throttled");
});

test("rooms, guests and connections stop at their limits", async () => {
  const { call } = await setUp({ rooms: 3, roomsPerAddress: 1, guestsPerRoom: 2, connectionsPerAddress: 2 });
  const answers = [];
  for (const [query, from] of [
    [{ role: "own" }, "203.0.113.1"],
    [{ role: "own", code: "B" }, "203.0.113.1"],
    [{ role: "own", code: "B" }, "203.0.113.2"],
    [{ role: "own", code: "C" }, undefined],
    [{ role: "own", code: "D" }, undefined],
    [{}, "203.0.113.2"],
    [{}, "203.0.113.2"],
    [{}, undefined],
    [{}, undefined],
  ] as const) {
    answers.push((await call(query, from)).answer);
  }
  expect(answers).toEqual(["ready", "busy", "ready", "ready", "busy", "ready", "busy", "ready", "full"]);
});

test("one guest that reads nothing holds up none of the other seven, and is dropped at the room's limit", async () => {
  const { own, call } = await setUp({ ownerBytes: { perSecond: 0, burst: 1e9 }, backlogPerRoom: 100_000 });
  const owner = await own();
  const guests = [];
  for (let i = 0; i < 8; i++) guests.push(await call());
  await soon(() => owner.links.length).toBe(8);
  const heard = new Set<number>();
  for (const [index, { socket }] of guests.entries()) socket.on("message", () => heard.add(index));
  guests[0].socket.pause();
  // Enough to fill the kernel's buffers first.
  for (let i = 0; i < 4; i++) owner.links[0].send(new Uint8Array(MAX_OWNER_MESSAGE_BYTES));
  for (const link of owner.links) link.send(Uint8Array.of(1));
  await soon(() => [heard.size, heard.has(0), owner.heard]).toEqual([7, false, ["1: left"]]);
});

test("an empty room expires, and a silent socket is let go", async () => {
  const { time, server, own, call } = await setUp({ emptyRoomSeconds: 10 });
  const [empty, used] = [await own("EMPTY"), await own()];
  const guest = await call();
  time.now += 10_000;
  server.sweep();
  await soon(() => [empty.ending, used.ending]).toEqual(["expired", ""]);
  time.now += 60_000;
  server.sweep();
  await guest.closed;
  await soon(() => server.status).toEqual({ draining: false, rooms: 0, connections: 0 });
});

test("a draining server opens no rooms, lets guests into those in play, and ends when they have emptied", async () => {
  const { server, own, call } = await setUp();
  const [empty, used] = [await own("EMPTY"), await own()];
  const first = await call();
  const drained = server.drain();
  const second = await call();
  expect([second.answer, (await own("NEW")).ending, empty.ending]).toEqual(["ready", "restarting", "restarting"]);
  expect(used.ending).toBe("");
  for (const { socket } of [first, second]) socket.close();
  await drained;
  await soon(() => used.ending).toBe("restarting");
});

test.each([
  ["127.0.0.1", undefined, "local"],
  ["::1", "10.0.0.1, 203.0.113.5", "203.0.113.5"],
  ["::ffff:203.0.113.5", "127.0.0.1", "203.0.113.5"],
  ["198.51.100.1", "2001:db8:1:2:3::4", "8193:3512:1:2"],
  ["127.0.0.1", "nonsense", "unknown"],
])("a call from %s, forwarded for %s, counts against %s", (remoteAddress, forwarded, address) => {
  const request = { socket: { remoteAddress }, headers: { "x-forwarded-for": forwarded } };
  expect(addressOf(request as unknown as IncomingMessage, ["198.51.100.1"])).toBe(address);
});
