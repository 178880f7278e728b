import fc from "fast-check";
import { expect, test } from "vitest";
import { moveBox } from "./move.ts";

const CELL = 8;

/** "#" is solid and "-" a one-way platform. */
function room(rows, boxes = [], [x, y] = [0, 0]) {
  const values = Uint8Array.from(rows.join(""), (mark) => ".#-".indexOf(mark));
  const grid = { columns: rows[0].length, rows: rows.length, cellWidth: CELL, cellHeight: CELL, values };
  return { layers: [{ x, y, grid }], firmnessOf: (value) => (value === 1 ? "solid" : "platform"), boxes };
}

function moved(obstacles, [x, y, width = 6, height = 6], dx, dy) {
  const box = { x, y, width, height };
  const hits = moveBox(box, dx, dy, obstacles);
  return [
    box.x,
    box.y,
    Object.keys(hits)
      .filter((side) => hits[side])
      .join(),
  ];
}

const CLOSED = room(["#####", "#...#", "#...#", "#...#", "#####"]);

test.each([
  [3, 2, [19, 18, ""]],
  [1e12, 0, [26, 16, "right"]],
  [-1e12, 0, [8, 16, "left"]],
  [0, 1e300, [16, 26, "bottom"]],
  [-1e9, -1e9, [8, 8, "left,top"]],
  [100, 5, [26, 21, "right"]],
])("a move of (%d, %d) in a closed room", (dx, dy, result) => {
  expect(moved(CLOSED, [16, 16], dx, dy)).toEqual(result);
});

test("a box slides over the seams of a floor and of a wall", () => {
  expect(moved(CLOSED, [10, 26], 12, 5)).toEqual([22, 26, "bottom"]);
  expect(moved(CLOSED, [26, 10], 5, 12)).toEqual([26, 22, "right"]);
});

test("a box fits a gap of exactly its size", () => {
  expect(moved(room(["#.#", "#.#"]), [8, -8, 8, 8], 0, 40)).toEqual([8, 32, ""]);
});

test("a fast slanted move meets what is on its line, and only that", () => {
  const pillar = room([".......", ".......", ".......", "...#...", "......."]);
  expect(moved(pillar, [0, -2], 4096, 4096)[2]).not.toBe("");
  expect(moved(room(["....#", ".....", ".....", ".....", "#...."]), [0, 0], 64, 64)).toEqual([64, 64, ""]);
});

test("a platform stops only what comes down on it from above", () => {
  const ledge = room(["...", "---", "..."]);
  expect(moved(ledge, [8, 0], 0, 500)).toEqual([8, 2, "bottom"]);
  expect(moved(ledge, [8, 20], 0, -20)).toEqual([8, 0, ""]);
  expect(moved(ledge, [8, 3], 0, 10)).toEqual([8, 13, ""]);
  expect(moved(ledge, [-10, 8], 20, 0)).toEqual([10, 8, ""]);
});

test("a box that starts inside a wall can get out", () => {
  expect(moved(CLOSED, [4, 16], 10, 0)).toEqual([14, 16, ""]);
});

test("a box never ends inside a solid, nor outside a closed room", () => {
  const real = (min, max) => fc.double({ min, max, noNaN: true });
  const fraction = (most) => fc.integer({ min: -most * 100, max: most * 100 }).map((n) => n / 100);
  const distance = fc.oneof(fraction(4), fraction(100), real(-1e9, 1e9));
  const side = fc.integer({ min: 1, max: 80 }).map((tenths) => tenths / 10);
  const row = fc
    .array(fc.constantFrom(..."....#-"), { minLength: 8, maxLength: 8 })
    .map((marks) => `#${marks.join("")}#`);
  const crate = fc.record({
    x: real(16, 60),
    y: real(16, 60),
    width: side,
    height: side,
    firmness: fc.constant("solid"),
  });
  const overlap = (a, b) =>
    Math.min(a.x + a.width - b.x, b.x + b.width - a.x, a.y + a.height - b.y, b.y + b.height - a.y);
  const property = fc.property(
    fc.array(row, { minLength: 8, maxLength: 8 }),
    fc.array(crate, { maxLength: 4 }),
    fc.tuple(side, side),
    fc.tuple(fc.integer({ min: -5, max: 0 }), fc.integer({ min: -5, max: 0 })),
    fc.array(fc.tuple(distance, distance), { minLength: 20, maxLength: 20 }),
    ([first, ...others], crates, [width, height], [left, top], moves) => {
      const rows = ["##########", `#.${first.slice(2)}`, ...others, "##########"];
      const walls = rows.flatMap((marks, y) =>
        [...marks].flatMap((mark, x) =>
          mark === "#" ? [{ x: left + x * CELL, y: top + y * CELL, width: CELL, height: CELL }] : [],
        ),
      );
      const box = { x: left + CELL, y: top + CELL, width, height };
      for (const [dx, dy] of moves) {
        moveBox(box, dx, dy, room(rows, crates, [left, top]));
        expect(Math.max(...[...walls, ...crates].map((solid) => overlap(box, solid)))).toBeLessThanOrEqual(1.1e-6);
        expect([box.x - left, box.y - top].every((at) => at >= CELL && at < 9 * CELL)).toBe(true);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});
