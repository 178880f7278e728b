import { expect, test } from "vitest";
import { PLAYER_COUNT } from "../devices/input/events.ts";
import { SEAT_KEPT_MILLISECONDS, SeatRegistry } from "./seat-registry.ts";

function setUp() {
  const time = { now: 0 };
  return { time, seats: new SeatRegistry(() => time.now) };
}

test("gamepads, phones and remote players fill the same seats, until there are none", () => {
  const { seats } = setUp();
  const kinds = ["gamepad", "phone", "remote"] as const;
  const taken = Array.from({ length: PLAYER_COUNT + 1 }, (_, i) => seats.take(kinds[i % 3], [`name ${i}`]));
  expect(taken).toEqual([...Array(PLAYER_COUNT).keys(), undefined]);
});

test("a phone's seat is kept from newcomers for a while, and a gamepad's is not", () => {
  const { time, seats } = setUp();
  for (const [kind, name] of [["phone", "a"] as const, ["gamepad", "b"] as const]) seats.take(kind, [name]);
  for (const seat of [0, 1]) seats.leave(seat);
  expect([seats.take("phone", ["c"]), seats.take("phone", ["d"]), seats.take("phone", ["a"])]).toEqual([1, 2, 0]);
  seats.leave(0);
  time.now += SEAT_KEPT_MILLISECONDS.phone;
  expect(seats.take("phone", ["e"])).toBe(0);
});

test("the surest name wins, a seat that is in use is never taken, and a wish is for free seats only", () => {
  const { seats } = setUp();
  expect([seats.take("phone", ["tab 1", "device"]), seats.take("phone", ["tab 2", "device"], 0)]).toEqual([0, 1]);
  for (const seat of [0, 1]) seats.leave(seat);
  expect([seats.take("phone", ["tab 2", "device"]), seats.take("phone", ["other"], 0)]).toEqual([1, 2]);
  expect([seats.take("phone", ["tab 3", "device"]), seats.take("phone", ["last"], 3)]).toEqual([0, 3]);
});

test("when only kept seats are left, the one left longest ago is given away", () => {
  const { time, seats } = setUp();
  for (let i = 0; i < PLAYER_COUNT; i++) seats.take("phone", [String(i)]);
  seats.leave(2);
  time.now++;
  seats.leave(1);
  expect(seats.take("gamepad", ["new"])).toBe(2);
});
