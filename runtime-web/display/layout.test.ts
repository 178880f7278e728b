import fc from "fast-check";
import { expect, test } from "vitest";
import { effectBufferSize, placePicture } from "./layout.ts";

const size = (most: number) =>
  fc.record({ width: fc.integer({ min: 1, max: most }), height: fc.integer({ min: 1, max: most }) });

test("a picture stays in its room, at the largest whole scale when one fits", () => {
  const property = fc.property(size(5000), size(2048), (room, game) => {
    const box = placePicture(room, game, "integer");
    expect([box.x >= 0, box.y >= 0, box.x + box.width <= room.width, box.y + box.height <= room.height]).not.toContain(
      false,
    );
    const scale = Math.floor(Math.min(room.width / game.width, room.height / game.height));
    if (scale >= 1) expect(box).toMatchObject({ width: game.width * scale, height: game.height * scale });
  });
  fc.assert(property, { seed: 1 });
});

test("a room that measures a hair short still takes the scale it was made for", () => {
  expect(placePicture({ width: 959.98, height: 539.99 }, { width: 320, height: 180 }, "integer").width).toBe(960);
});

test.each([
  [1280, 720, 1280, 720],
  [3840, 2160, 1920, 1080],
  [1080, 2400, 864, 1920],
  [2160, 2160, 1440, 1440],
])("effects for %d x %d are shaded at %d x %d", (width, height, ...expected) => {
  expect(Object.values(effectBufferSize({ width, height }))).toEqual(expected);
});
