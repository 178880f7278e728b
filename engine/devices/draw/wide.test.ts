// The paths that only large draws take, against the same draws made a pixel at a time.
import fc from "fast-check";
import { expect, test } from "vitest";
import { runGame } from "../../../tooling/testing/game.ts";
import { COLORS, pngOf } from "../../../tooling/testing/pictures.ts";
import { blit } from "./blit.ts";
import { Sheet, wrap } from "./sheet.ts";
import { Surface } from "./surface.ts";
import { builtInFont } from "./text/built-in-font.ts";
import { drawEnlarged } from "./text/enlarged-glyphs.ts";

const [WIDTH, HEIGHT] = [301, 5];
const RUNS = { seed: 1, numRuns: 300 };
const between = (min, max) => fc.integer({ min, max });
/** With the larger, some runs of eight pixels are a NaN. */
const paletteSize = fc.constantFrom(200, 256);

function sameAsPlotted(size, prepare, draw, colorAt) {
  const [drawn, plotted] = [0, 1].map(() => new Surface({ width: WIDTH, height: HEIGHT }, size));
  for (const surface of [drawn, plotted]) {
    surface.clear(9);
    prepare(surface.state);
  }
  draw(drawn);
  for (let at = 0; at < WIDTH * HEIGHT; at++) {
    const [x, y] = [at % WIDTH, Math.floor(at / WIDTH)];
    const color = colorAt(x, y);
    if (color !== undefined) plotted.plot(x, y, color);
  }
  expect(drawn.screen.pixels.join()).toBe(plotted.screen.pixels.join());
}

test("rectangles", () => {
  const dither = fc.constantFrom(0xffff, 0xffff, 0x0f5a);
  const fills = (size, left, right, fromEnd, pattern) =>
    sameAsPlotted(
      size,
      (state) => state.setDither(pattern),
      (surface) => surface.fill(left, 1, right, 4, size - fromEnd),
      (x, y) => (x >= left && x < right && y >= 1 && y < 4 ? size - fromEnd : undefined),
    );
  fc.assert(fc.property(paletteSize, between(-40, 60), between(0, 340), between(1, 20), dither, fills), RUNS);
});

test("backgrounds, before and after an edit", () => {
  const [width, height] = [259, 3];
  const stretches = fc.array(fc.tuple(between(1, 90), fc.constantFrom([0], [1, 2, 3], [0, 4], [0xf1, 0x7f, 0xff])), {
    minLength: 1,
  });
  const place = fc.tuple(between(-9, 40), between(0, 300), between(90, 320));
  const draws = (size, runs, [left, sourceX, columns], flipX, swapped, edit, dither) => {
    const values = runs.flatMap(([length, inks]) => Array.from({ length }, (_, i) => inks[i % inks.length] % size));
    const pixels = Uint8Array.from({ length: width * height }, (_, at) => values[at % values.length]);
    const sheet = new Sheet({ width, height, pixels });
    const compare = () =>
      sameAsPlotted(
        size,
        (state) => {
          state.setRemap(2, swapped);
          state.setDither(dither);
        },
        (surface) => blit(surface, sheet, left, 0, sourceX, 0, columns, HEIGHT, flipX, false),
        (x, y) => {
          const u = sourceX + (flipX ? columns - 1 - (x - left) : x - left);
          const value = pixels[(y % height) * width + wrap(u, width)];
          return x >= left && x < left + columns && (value === 2 ? swapped : value) !== 0 ? value : undefined;
        },
      );
    compare();
    sheet.store(edit, 1, pixels[width + edit] === 0 ? 5 : 0, size);
    compare();
  };
  const [rarely, swap] = [fc.constantFrom(false, false, true), fc.constantFrom(2, 2, 2, 0, 7)];
  // With few colours, pixels are remapped two at a time.
  const [size, dither] = [fc.constantFrom(10, 200, 256), fc.constantFrom(0xffff, 0xffff, 0x1f5a)];
  fc.assert(fc.property(size, stretches, place, rarely, swap, between(0, width - 1), dither, draws), RUNS);
});

test("a sheet that is captured again is drawn as it is now", () => {
  const source = `gfx.cls(0) spr.sheet(gfx.to_sheet(0)) spr.sdraw() gfx.cls(2) gfx.to_sheet(0) gfx.cls(1) spr.sdraw()`;
  const { pixels } = runGame(source, { manifest: { resolution: { width: WIDTH, height: HEIGHT } } });
  expect(new Set(pixels)).toEqual(new Set([2]));
});

test.each([2, 3, -4, 40])("a sprite scaled by %i repeats each pixel", (scale) => {
  const rows = ["12.3", ".451", "2..2", "3345"];
  const side = 4 * Math.abs(scale);
  const { pixels } = runGame(`gfx.cls(0) spr.rdraw(0, ${side / 2}, ${side / 2}, 0, ${scale}, ${scale})`, {
    manifest: {
      resolution: { width: side, height: side },
      colors: COLORS,
      sprites: { width: 4, height: 4 },
      spritesheets: ["a.png"],
    },
    files: { "a.png": pngOf(rows) },
  });
  const cell = (at) => Math.floor((scale < 0 ? side - 1 - at : at) / Math.abs(scale));
  const expected = pixels.map((_, at) => Number(rows[cell(Math.floor(at / side))][cell(at % side)]) || 0);
  expect(pixels.join()).toBe(expected.join());
});

test.each(["", "gfx.pal(2, 4)", "gfx.dither(0x1f5a)", "gfx.blend('half')"])(
  "large zoomed and turned sprites are as when sampled a pixel at a time: %s",
  (state) => {
    const rows = Array.from({ length: 24 }, (_, y) => `${"12345".repeat(3)}${y % 3 ? "2.3..411." : "........."}.`);
    const picture = (prepare, upright) =>
      runGame(
        `${prepare} ${state} gfx.cls(3)
        for i = 0, 11 do
          spr.rdraw(0, i % 4 * 75 + 9, i // 4 * 70 + 30, i % 2 == 0 and ${upright} or i, (i - 4.3) * 0.7, (i % 5 - 2.4) * 1.3)
        end`,
        {
          manifest: {
            resolution: { width: WIDTH, height: 200 },
            colors: COLORS,
            sprites: { width: 24, height: 24 },
            spritesheets: ["a.png"],
          },
          files: { "a.png": pngOf(rows) },
        },
      ).pixels.join();
    // A pixel beyond the palette, outside the sprite, and the least of angles each rule out a fast path.
    expect(picture("", 0)).toBe(picture("spr.pset(24, 0, 99)", 1e-300));
  },
);

test("enlarged glyphs, whether kept or not", () => {
  const glyph = builtInFont().glyph("#".charCodeAt(0));
  const draws = (scale, border, top) => {
    const inked = (x, y) =>
      x >= 0 && x < 4 * scale && glyph.mask.pixels[Math.floor(y / scale) * 4 + Math.floor(x / scale)] > 0;
    const around = [-border, 0, border];
    sameAsPlotted(
      16,
      () => {},
      (surface) => drawEnlarged(surface, glyph, 3, top, 2, scale, border),
      (x, y) => (around.some((dx) => around.some((dy) => inked(x - 3 + dx, y - top + dy))) ? 2 : undefined),
    );
  };
  fc.assert(fc.property(between(1, 30), between(0, 1), between(-30, 3), draws), { ...RUNS, numRuns: 100 });
});
