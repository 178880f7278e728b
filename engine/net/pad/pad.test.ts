import { expect, test } from "vitest";
import { FakePeers } from "../../../tooling/testing/net/fake-peers.ts";
import { routedPair } from "../../../tooling/testing/net/routed-pair.ts";
import { seededRandom } from "../../../tooling/testing/net/seeded-random.ts";
import { VirtualClock } from "../../../tooling/testing/net/virtual-clock.ts";
import { TICK_MILLISECONDS } from "../../cartridge/tick-rate.ts";
import { Controls } from "../../devices/input/controls.ts";
import { type InputEvent, PLAYER_COUNT } from "../../devices/input/events.ts";
import type { Link } from "../link/link.ts";
import { type Conditions, ImpairedLink, linkPair } from "../link/simulated.ts";
import { encodeMessage } from "../messages.ts";
import { PROTOCOL } from "../protocol.ts";
import { SeatRegistry } from "../seat-registry.ts";
import { PadGuest } from "./guest.ts";
import { PadHost } from "./host.ts";

/** A screen whose controls tick 60 times a second, and count each seat's presses of south. */
function setUp() {
  const clock = new VirtualClock();
  const controls = new Controls(
    () => ({ width: 8, height: 8 }),
    () => false,
  );
  const events: InputEvent[] = [];
  const seen = { presses: Array<number>(PLAYER_COUNT).fill(0), menus: 0 };
  const host = new PadHost({
    seats: new SeatRegistry(() => clock.now()),
    clock,
    send: (event) => events.push(event),
    viewOf: (seat) => ({ seat, game: "Test", buttons: { south: "Jump" }, menu: "closed" }),
    menuPressed: () => seen.menus++,
    changed: () => {},
  });
  const tick = () => {
    host.poll();
    controls.beginTick(events.splice(0));
    for (const seat of seen.presses.keys()) if (controls.is("pressed", "south", seat)) seen.presses[seat]++;
    clock.after(TICK_MILLISECONDS, tick);
  };
  tick();
  const random = seededRandom(1);
  const addPhone = (tab: string, conditions: Conditions = {}, pair?: { owner: Link; guest: Link }) => {
    const phone = { seat: -1, endings: [] as string[], rumbles: [] as number[] };
    const pad = new PadGuest({
      clock,
      names: { tab, device: `${tab}'s` },
      dial() {
        const { owner, guest } = pair ?? linkPair(clock);
        host.accept(owner);
        return new ImpairedLink(guest, conditions, clock, random);
      },
      show: ({ seat }) => Object.assign(phone, { seat }),
      rumble: (_, seconds) => phone.rumbles.push(seconds),
      relayLost: () => {},
      ended: (ending) => phone.endings.push(ending),
    });
    pad.connect();
    return Object.assign(phone, { pad });
  };
  /** From one millisecond to a few ticks, so that many fall between two packets or two ticks. */
  const tap = (pad: PadGuest) => {
    for (const down of [true, false]) {
      pad.setButton("south", down);
      clock.advance(1 + random() * 40);
    }
  };
  return { clock, controls, events, seen, host, addPhone, tap };
}

test("with 30% loss, reordering and duplicates, 1,000 taps are exactly 1,000 presses", () => {
  const { clock, seen, addPhone, tap } = setUp();
  const phone = addPhone("a", { lag: 80, jitter: 40, loss: 0.3, duplicates: 0.3 });
  clock.advance(1000);
  for (let i = 0; i < 1000; i++) tap(phone.pad);
  clock.advance(2000);
  expect([seen.presses[0], phone.endings]).toEqual([1000, []]);
});

test("no press is lost or doubled as the direct route dies, returns and closes", async () => {
  const { clock, seen, addPhone, tap } = setUp();
  const peers = new FakePeers(clock);
  const phone = addPhone("a", {}, await routedPair(clock, peers));
  clock.advance(200);
  const routes = [];
  const changes = [{ blackHole: false }, { blackHole: true }, { blackHole: false }, undefined];
  for (const change of changes) {
    if (change) Object.assign(peers, change);
    else peers.closeAll();
    for (let i = 0; i < 50; i++) tap(phone.pad);
    routes.push(phone.pad.transport);
  }
  clock.advance(500);
  expect([seen.presses[0], routes]).toEqual([200, ["direct", "relay", "direct", "relay"]]);
});

test("a held button stays held through the death of the direct route", async () => {
  const { clock, controls, addPhone } = setUp();
  const peers = new FakePeers(clock);
  const phone = addPhone("a", {}, await routedPair(clock, peers));
  clock.advance(200);
  phone.pad.setButton("south", true);
  clock.advance(100);
  peers.blackHole = true;
  for (let ticks = 0; ticks < 60; ticks++) {
    clock.advance(TICK_MILLISECONDS);
    expect(controls.is("pressing", "south", 0)).toBe(true);
  }
});

test("the press that joined is held, not pressed, and the screen's own release leaves it held", () => {
  const { clock, controls, events, seen, addPhone } = setUp();
  addPhone("a").pad.setButton("south", true);
  clock.advance(100);
  events.push({ type: "release" });
  clock.advance(100);
  expect([controls.is("pressing", "south", 0), seen.presses[0], controls.isConnected(0)]).toEqual([true, 0, true]);
});

test("a silent phone is released within half a second, and comes back to its seat while nobody else moves", () => {
  const { clock, controls, addPhone } = setUp();
  const conditions: Conditions = {};
  const [first, second] = [addPhone("a", conditions), addPhone("b")];
  clock.advance(100);
  first.pad.setButton("south", true);
  first.pad.setStick(1, 0);
  clock.advance(100);
  const held = () => [controls.is("pressing", "south", 0), controls.stick(0).x];
  expect(held()).toEqual([true, 1]);
  conditions.stalledUntil = clock.now() + 10_000;
  clock.advance(500);
  expect(held()).toEqual([false, 0]);
  clock.advance(5000);
  const third = addPhone("c");
  expect([controls.isConnected(0), first.endings]).toEqual([false, ["silent"]]);
  clock.advance(10_000);
  expect([first.seat, second.seat, third.seat, held()]).toEqual([0, 1, 2, [true, 1]]);
});

test("a reloaded phone takes its seat from its own old link", () => {
  const { clock, addPhone } = setUp();
  const [before] = [addPhone("a"), addPhone("b")];
  clock.advance(100);
  const after = addPhone("a");
  clock.advance(5000);
  expect([after.seat, after.endings, before.endings]).toEqual([0, [], ["replaced"]]);
});

test("a ninth phone is told that the room is full, and gets the first seat that is freed", () => {
  const { clock, host, addPhone } = setUp();
  const phones = Array.from({ length: PLAYER_COUNT + 1 }, (_, i) => addPhone(String(i)));
  clock.advance(100);
  expect(phones[8]).toMatchObject({ seat: -1, endings: ["full"] });
  host.remove(3);
  clock.advance(5000);
  expect([phones[8].seat, phones[3].endings]).toEqual([3, ["removed"]]);
});

test.each([
  [encodeMessage({ protocol: PROTOCOL + 1, else: "new" }), "version"],
  [encodeMessage({ protocol: PROTOCOL, tab: "a", device: "b", seat: 99 }), "invalid"],
  [Uint8Array.of(0xff), "invalid"],
  [undefined, "silent"],
])("greeting %# is refused, and takes no seat", (greeting, ending) => {
  const { clock, host } = setUp();
  const { owner, guest } = linkPair(clock);
  const endings: string[] = [];
  guest.onClose = (why) => endings.push(why);
  host.accept(owner);
  if (greeting) guest.send(greeting);
  clock.advance(5000);
  expect([endings, host.count]).toEqual([[ending], 0]);
});

test("rumble reaches only its own seat's phone, and a phone can open the menu", () => {
  const { clock, seen, host, addPhone } = setUp();
  const phones = [addPhone("a"), addPhone("b")];
  clock.advance(100);
  expect([1, 2].map((player) => host.rumble({ player, strength: 1, seconds: 0.2 }))).toEqual([true, false]);
  for (const down of [true, false]) phones[0].pad.setButton("menu", down);
  clock.advance(100);
  expect([phones.map(({ rumbles }) => rumbles), seen.menus]).toEqual([[[], [0.2]], 1]);
});
