import libraryCos from "@stdlib/math-base-special-cos";
import librarySin from "@stdlib/math-base-special-sin";
import { expect, test } from "vitest";
import { cos, sin } from "./sine.ts";
import { Xorwow } from "./xorwow.ts";

const differing = (angles: number[]) =>
  angles
    .flatMap((angle) => [angle, -angle])
    .filter((angle) => !Object.is(sin(angle), librarySin(angle)) || !Object.is(cos(angle), libraryCos(angle)));

test("angles of every size give the library's bits", () => {
  const random = new Xorwow(1);
  const angles = Array.from({ length: 200_000 }, (_, at) => (1 + random.real()) * 2 ** ((at % 60) - 35));
  expect(differing([...angles, 0, Number.MIN_VALUE, Number.MAX_VALUE, Infinity, NaN])).toEqual([]);
});

test("so do those around each eighth of a turn", () => {
  const eighths = [...Array(40).keys(), 1001, 1002, 30_000, 32_767];
  const gaps = Array.from({ length: 400 }, (_, at) => (at % 2 ? 1 : -1) * 2 ** (-at / 8));
  expect(differing(eighths.flatMap((eighth) => gaps.map((gap) => (eighth * Math.PI) / 4 + gap)))).toEqual([]);
});
