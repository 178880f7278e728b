// Each primitive against its rule, stated a pixel at a time, under every kind of draw state.
import fc from "fast-check";
import { expect, test } from "vitest";
import { blit } from "./blit.ts";
import { DepthOrder } from "./depth-order.ts";
import { line, triangle } from "./lines.ts";
import { circle, fillRect, gradient, strokeRect } from "./shapes.ts";
import { Sheet } from "./sheet.ts";
import { Surface } from "./surface.ts";
import { builtInFont } from "./text/built-in-font.ts";
import { printText } from "./text/print.ts";

const [WIDTH, HEIGHT, PALETTE_SIZE, BACKGROUND] = [23, 17, 200, 9];
const RUNS = { seed: 1, numRuns: 400 };
const between = (min, max) => fc.integer({ min, max });
const mod = (a, b) => ((a % b) + b) % b;
const near = between(-8, 30);
const coordinate = fc.oneof({ weight: 6, arbitrary: near }, between(-(2 ** 24), 2 ** 24));
const color = fc.constantFrom(0, 1, 2, 127, 128, 199);
const rarely = (arbitrary, usual) => fc.oneof({ weight: 3, arbitrary: fc.constant(usual) }, arbitrary);
const states = fc.record({
  camera: rarely(fc.tuple(between(-9, 9), between(-9, 9)), [0, 0]),
  clip: rarely(fc.tuple(near, near, near, near), [0, 0, WIDTH, HEIGHT]),
  dither: rarely(between(0, 0xffff), 0xffff),
  mode: rarely(between(0, 4), 0),
  swaps: rarely(fc.array(fc.tuple(color, color), { maxLength: 3 }), []),
});

/** `rule(x, y, screenX, screenY)` gives the colour drawn at a position before the camera, or nothing. */
function check(state, draw, rule, dropsZero = false) {
  const surface = new Surface({ width: WIDTH, height: HEIGHT }, PALETTE_SIZE);
  surface.clear(BACKGROUND);
  surface.enterMode(2);
  surface.fill(3, 2, 14, 11, 1);
  surface.state.setMode(state.mode);
  surface.state.setCamera(state.camera[0], state.camera[1]);
  surface.state.setClip(state.clip[0], state.clip[1], state.clip[2], state.clip[3]);
  surface.state.setDither(state.dither);
  for (const [from, to] of state.swaps) surface.state.setRemap(from, to);
  draw(surface);
  if (state.mode === 2) {
    surface.state.copyFrom(surface.state.fresh());
    surface.enterMode(3);
    surface.fill(0, 0, WIDTH, HEIGHT, 1);
  }

  const [cx, cy, cw, ch] = state.clip;
  const inside = (at, start, size) => at >= Math.min(start, start + size) && at < Math.max(start, start + size);
  const swaps = new Map(state.swaps);
  const expected = Array.from({ length: WIDTH * HEIGHT }, (_, at) => {
    const [x, y] = [at % WIDTH, Math.floor(at / WIDTH)];
    const result = rule(x + state.camera[0], y + state.camera[1], x, y);
    const [given, anyDither] = Array.isArray(result) ? result : [result, false];
    const ink = swaps.get(given) ?? given;
    const lit = anyDither || (state.dither >> ((x % 4) + 4 * (y % 4))) & 1;
    const reaches = ink !== undefined && !(dropsZero && ink === 0) && inside(x, cx, cw) && inside(y, cy, ch) && lit;
    const stencil = inside(x, 3, 11) && inside(y, 2, 9);
    if (state.mode === 2) return reaches || stencil ? 1 : BACKGROUND;
    if (!reaches || (state.mode === 3 && !stencil) || (state.mode === 4 && stencil)) return BACKGROUND;
    return state.mode === 1 ? 0 : ink;
  });
  expect(surface.screen.pixels.join()).toBe(expected.join());
}

function onSegment(x, y, x0, y0, x1, y1) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  if (x < Math.min(x0, x1) || x > Math.max(x0, x1) || y < Math.min(y0, y1) || y > Math.max(y0, y1)) return false;
  if (dx === 0 || dy === 0) return true;
  if (Math.abs(dx) > Math.abs(dy)) return y === y0 + Math.floor((dy * (2 * (x - x0) + 1)) / (2 * dx));
  return x === x0 + Math.floor((dx * (2 * (y - y0) + 1)) / (2 * dy));
}

function holds(shape, verify) {
  fc.assert(
    fc.property(states, shape, (state, values) => verify(state, ...values)),
    RUNS,
  );
}

test("rectangles", () => {
  holds(fc.tuple(coordinate, coordinate, coordinate, coordinate, color, fc.boolean()), (state, x, y, w, h, c, filled) =>
    check(
      state,
      (surface) => (filled ? fillRect : strokeRect)(surface, x, y, w, h, c),
      (X, Y) => {
        const edge = X === x || Y === y || X === x + w - 1 || Y === y + h - 1;
        return X >= x && X < x + w && Y >= y && Y < y + h && (filled || edge) ? c : undefined;
      },
    ),
  );
});

test("circles", () => {
  holds(fc.tuple(coordinate, coordinate, coordinate, color, fc.boolean()), (state, x, y, r, c, filled) =>
    check(
      state,
      (surface) => circle(surface, x, y, r, c, filled),
      (X, Y) => {
        const d = (X - x) ** 2 + (Y - y) ** 2;
        return r > 0 && d <= r * r + r && (filled || d > r * r - r) ? c : undefined;
      },
    ),
  );
});

test("lines", () => {
  holds(fc.tuple(coordinate, coordinate, coordinate, coordinate, color), (state, x0, y0, x1, y1, c) =>
    check(
      state,
      (surface) => line(surface, x0, y0, x1, y1, c),
      (X, Y) => ((x0 !== x1 || y0 !== y1) && onSegment(X, Y, x0, y0, x1, y1) ? c : undefined),
    ),
  );
});

test("triangles", () => {
  const corner = fc.tuple(coordinate, coordinate);
  holds(fc.tuple(corner, corner, corner, color, fc.boolean()), (state, a, b, c, ink, filled) =>
    check(
      state,
      (surface) => triangle(surface, a[0], a[1], b[0], b[1], c[0], c[1], ink, filled),
      (X, Y) => {
        if ([0, 1].some((axis) => a[axis] === b[axis] && b[axis] === c[axis])) return undefined;
        const sides = [
          [...a, ...b],
          [...b, ...c],
          [...c, ...a],
        ];
        const turns = sides.map(([x0, y0, x1, y1]) =>
          Math.sign((x1 - x0) * (Y + 0.5 - y0) - (y1 - y0) * (X + 0.5 - x0)),
        );
        const inside = filled && Math.abs(turns[0] + turns[1] + turns[2]) === 3;
        return inside || sides.some(([x0, y0, x1, y1]) => onSegment(X, Y, x0, y0, x1, y1)) ? ink : undefined;
      },
    ),
  );
});

test("gradients", () => {
  const ranks = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
  holds(
    fc.tuple(near, near, coordinate, coordinate, color, color, fc.boolean()),
    (state, x, y, w, h, from, to, across) =>
      check(
        state,
        (surface) => gradient(surface, x, y, w, h, from, to, across),
        (X, Y, screenX, screenY) => {
          if (X < x || X >= x + w || Y < y || Y >= y + h) return undefined;
          let band = 16;
          while (Math.floor(((across ? w : h) * band) / 17) > (across ? X - x : Y - y)) band--;
          return ranks[(screenY % 4) * 4 + (screenX % 4)] < band ? [to, true] : from;
        },
      ),
  );
});

test("sprites", () => {
  const [width, height] = [21, 13];
  const pixels = fc.array(color, { minLength: width * height, maxLength: width * height });
  const source = fc.oneof({ weight: 4, arbitrary: between(0, 6) }, coordinate);
  const size = fc.oneof({ weight: 4, arbitrary: between(1, 12) }, coordinate);
  const shape = fc.tuple(
    pixels,
    between(-6, 20),
    between(-6, 14),
    source,
    source,
    size,
    size,
    fc.boolean(),
    fc.boolean(),
  );
  holds(shape, (state, values, x, y, sx, sy, w, h, flipX, flipY) =>
    check(
      state,
      (surface) =>
        blit(surface, new Sheet({ width, height, pixels: Uint8Array.from(values) }), x, y, sx, sy, w, h, flipX, flipY),
      (X, Y) => {
        const [i, j] = [X - x, Y - y];
        if (i < 0 || j < 0 || i >= w || j >= h) return undefined;
        return values[mod(sy + (flipY ? h - 1 - j : j), height) * width + mod(sx + (flipX ? w - 1 - i : i), width)];
      },
      true,
    ),
  );
});

test("text", () => {
  const font = builtInFont();
  const lines = ["A#%", "z 9"];
  holds(fc.tuple(between(-9, 20), between(-9, 15), color), (state, x, y, c) =>
    check(
      state,
      (surface) => printText(surface, font, lines.join("\n"), x, y, c),
      (X, Y) => {
        const character = lines[Math.floor((Y - y) / 6)]?.[Math.floor((X - x) / 4)] ?? " ";
        return font.glyph(character.charCodeAt(0))?.mask?.pixels[((Y - y) % 6) * 4 + ((X - x) % 4)] ? c : undefined;
      },
      true,
    ),
  );
});

test("the built-in font has a glyph of its own for each character but the lower case", () => {
  const font = builtInFont();
  const pictures = Array.from({ length: 94 }, (_, i) => font.glyph(33 + i)?.mask?.pixels.join());
  expect(pictures.every((picture) => picture?.includes("255"))).toBe(true);
  expect(new Set(pictures).size).toBe(94 - 26);
  for (const character of "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") {
    expect(font.glyph(character.charCodeAt(0))?.mask?.pixels.filter((ink, at) => ink && at % 4 === 3)).toHaveLength(0);
  }
});

test("depths sort stably, as 32-bit floats", () => {
  const depth = fc.oneof(between(-3, 3), fc.float({ noNaN: true }));
  const order = new DepthOrder();
  const sorts = (depths) => {
    order.count = 0;
    for (const value of depths) order.add(value);
    const expected = depths
      .map((_, i) => i)
      .sort((a, b) => Number(depths[a] > depths[b]) - Number(depths[a] < depths[b]));
    expect([...order.sort().subarray(0, depths.length)]).toEqual(expected);
  };
  fc.assert(fc.property(fc.array(depth, { maxLength: 700, size: "max" }), sorts), { seed: 1, numRuns: 50 });
});
