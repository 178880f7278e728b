import fc from "fast-check";
import { vec3 } from "gl-matrix";
import { describe, expect, test } from "vitest";
import { meshOf, type Point, Stage } from "../../../tooling/testing/stage.ts";
import { NEAR } from "../camera/view.ts";
import { Mesh, PartBuilder } from "./mesh.ts";

const [WIDTH, HEIGHT] = [32, 24];
const COLORS = Array.from({ length: 64 }, (_, i) => `#${(i * 4).toString(16).padStart(2, "0").repeat(3)}`);
const SEED = { seed: 7, numRuns: 150 };

function unlit() {
  const stage = new Stage(WIDTH, HEIGHT, COLORS);
  stage.scene.lighting.shine(0, -1, 0, 1);
  return stage;
}

/** One unit is one pixel. */
function flatStage() {
  const stage = unlit();
  stage.cameras.changeLens().span = HEIGHT;
  stage.look([WIDTH / 2, -HEIGHT / 2, 10], [WIDTH / 2, -HEIGHT / 2, 0]);
  return stage;
}

/** How many of the triangles cover each pixel. */
function hits(stage: Stage, triangles: Point[][]) {
  const counts = new Array(WIDTH * HEIGHT).fill(0);
  for (const triangle of triangles) {
    stage.graphics.clear(0);
    stage.cameras.picture++;
    stage.painter.draw(meshOf([triangle], true));
    stage.graphics.screen.pixels.forEach((pixel, at) => {
      counts[at] += pixel;
    });
  }
  return counts;
}

function grid(side: number, corner: (column: number, row: number) => Point) {
  return Array.from({ length: side * side }, (_, cell) => {
    const [x, y] = [cell % side, Math.floor(cell / side)];
    const [a, b, c, d] = [corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)];
    return cell % 3
      ? [
          [a, b, c],
          [a, c, d],
        ]
      : [
          [a, b, d],
          [b, c, d],
        ];
  }).flat();
}

describe("the fill rule", () => {
  test("gives exactly the pixels of the top-left rule in whole numbers", () => {
    // Half pixels put many edges exactly through pixels' middles.
    const sixteenths = fc.oneof(
      fc.integer({ min: -8, max: 72 }).map((n) => n * 8),
      fc.integer({ min: -9000, max: 9000 }),
    );
    const corner = fc.tuple(sixteenths, sixteenths);
    const stage = flatStage();
    fc.assert(
      fc.property(fc.tuple(corner, corner, corner), ([a, b, c]) => {
        const side = (p: number[], q: number[], r: number[]) =>
          (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]);
        const edges =
          side(a, b, c) > 0
            ? [
                [a, b],
                [b, c],
                [c, a],
              ]
            : [
                [a, c],
                [c, b],
                [b, a],
              ];
        const expected = Array.from({ length: WIDTH * HEIGHT }, (_, at) => {
          const middle = [(at % WIDTH) * 16 + 8, Math.floor(at / WIDTH) * 16 + 8];
          const topOrLeft = (p: number[], q: number[]) => q[1] < p[1] || (q[1] === p[1] && q[0] > p[0]);
          return +edges.every(([p, q]) => side(p, q, middle) > 0 || (side(p, q, middle) === 0 && topOrLeft(p, q)));
        });
        expect(hits(stage, [[a, b, c].map(([x, y]): Point => [x / 16, -y / 16, 0])]).join("")).toBe(expected.join(""));
      }),
      { ...SEED, numRuns: 400 },
    );
  });

  test("hits every pixel of an uneven grid once", () => {
    const nudges = fc.array(fc.oneof(fc.constantFrom(-0.5, 0, 0.5), fc.double({ min: -2, max: 2, noNaN: true })), {
      minLength: 72,
      maxLength: 72,
    });
    fc.assert(
      fc.property(nudges, (by) => {
        const triangles = grid(5, (x, y) => [x * 9 - 5 + by[y * 6 + x], 5 - y * 9 + by[36 + y * 6 + x], 0]);
        expect(new Set(hits(flatStage(), triangles))).toEqual(new Set([1]));
      }),
      { ...SEED, numRuns: 30 },
    );
  });

  test("hits every pixel once on a floor that passes behind the eye and far beyond the screen", () => {
    const offset = fc.double({ min: -1, max: 1, noNaN: true });
    fc.assert(
      fc.property(offset, offset, offset, (x, z, turn) => {
        const stage = unlit();
        stage.look([x, 1, z], [x + Math.sin(turn * 3), 0, z + Math.cos(turn * 3)]);
        const triangles = grid(4, (column, row) => [(column - 2) ** 3 * 300, 0, (row - 2) ** 3 * 300]);
        expect(new Set(hits(stage, triangles))).toEqual(new Set([1]));
      }),
      { ...SEED, numRuns: 40 },
    );
  });
});

/** A slow reference: the nearest triangle along the ray through a place on screen, and where on it that is. */
function trace(eye: Point, aim: Point, span: number, triangles: Point[][], twoSided: boolean, x: number, y: number) {
  const make = () => [0, 0, 0] as vec3;
  const ahead = vec3.normalize(make(), vec3.sub(make(), aim, eye));
  const right = vec3.normalize(make(), vec3.cross(make(), ahead, [0, 1, 0]));
  const down = vec3.cross(make(), ahead, right);
  const unit = (span || 2 * Math.tan(Math.PI / 6)) / HEIGHT;
  const aside = vec3.scaleAndAdd(
    make(),
    vec3.scale(make(), right, (x - WIDTH / 2) * unit),
    down,
    (y - HEIGHT / 2) * unit,
  );
  const start = span ? vec3.add(make(), eye, aside) : eye;
  const way = span ? ahead : vec3.add(make(), ahead, aside);
  const found = triangles.flatMap(([a, b, c], n) => {
    const [ab, ac, fromA] = [b, c, start].map((point) => vec3.sub(make(), point, a));
    const [p, q] = [vec3.cross(make(), way, ac), vec3.cross(make(), fromA, ab)];
    const facing = vec3.dot(ab, p);
    const [u, v, distance] = [vec3.dot(fromA, p), vec3.dot(way, q), vec3.dot(ac, q)].map((value) => value / facing);
    return (facing > 0 || twoSided) && u >= 0 && v >= 0 && u + v <= 1 && distance >= NEAR
      ? [{ color: n + 1, distance, u, v }]
      : [];
  });
  return found.sort((a, b) => a.distance - b.distance)[0];
}

/** Compares the screen with `wanted`, except where a tenth of a pixel changes the answer. Returns how many were drawn. */
function expectPicture(stage: Stage, wanted: (x: number, y: number) => number) {
  let drawn = 0;
  stage.graphics.screen.pixels.forEach((pixel, at) => {
    const [x, y] = [(at % WIDTH) + 0.5, Math.floor(at / WIDTH) + 0.5];
    if (pixel !== 0) drawn++;
    if (pixel === wanted(x, y)) return;
    const nearby = [-0.1, -0.03, 0, 0.03, 0.1].flatMap((dx, _, steps) => steps.map((dy) => wanted(x + dx, y + dy)));
    expect(nearby, `at ${x}, ${y}`).toContain(pixel);
  });
  return drawn;
}

describe("against a ray tracer", () => {
  const random = (seed: number) => {
    const values = fc.sample(fc.noBias(fc.integer({ min: -6000, max: 6000 })), { seed, numRuns: 200 });
    return (): Point => [values.pop(), values.pop(), values.pop()].map((value) => (value as number) / 1000) as never;
  };

  test.each([
    ["perspective, one side", 0, false],
    ["perspective, two sides", 0, true],
    ["orthographic, one side", 8, false],
    ["orthographic, two sides", 8, true],
  ])("depth, clipping and culling agree: %s", (_, span, twoSided) => {
    let drawn = 0;
    for (let seed = 1; seed <= 15; seed++) {
      const point = random(seed);
      // The eye is among the triangles, so that they cross each other, the near plane and the screen's edges.
      const [eye, aim] = [point().map((value) => value / 2) as never, point()];
      const triangles = Array.from({ length: 8 }, () => [point(), point(), point()]);
      const stage = unlit();
      stage.cameras.changeLens().span = span;
      stage.look(eye, aim);
      for (const [n, triangle] of triangles.entries()) stage.painter.draw(meshOf([triangle], twoSided, () => n + 1));
      drawn += expectPicture(stage, (x, y) => trace(eye, aim, span, triangles, twoSided, x, y)?.color ?? 0);
    }
    expect(drawn).toBeGreaterThan(1500);
  });

  test("small meshes at the screen's edge are not culled too soon, however they are scaled and nested", () => {
    const [eye, aim]: Point[] = [
      [0, 0, 0],
      [0, 0, -1],
    ];
    const point = random(3);
    let drawn = 0;
    for (let i = 0; i < 60; i++) {
      const [x, y, turn] = point();
      const stage = unlit();
      stage.look(eye, aim);
      stage.scene.transforms.push(x * 1.3, y, -5, 0, 0, 0, 3, 0.7, 1);
      stage.scene.transforms.push(0, 0, 0, 0, 0, turn, 1, 1, 1);
      const corners: Point[] = [
        [-1, -0.3, 0],
        [1, -0.3, 0],
        [0, 0.3, 0],
      ];
      stage.painter.draw(meshOf([corners], false));
      const [sine, cosine] = [Math.sin(turn), Math.cos(turn)];
      const placed = corners.map(
        ([u, v]): Point => [x * 1.3 + 3 * (u * cosine - v * sine), y + 0.7 * (u * sine + v * cosine), -5],
      );
      drawn += expectPicture(stage, (u, v) => trace(eye, aim, 0, [placed], false, u, v)?.color ?? 0);
    }
    expect(drawn).toBeGreaterThan(200);
  });

  test.each([0, 6])("a texture does not warp on a floor that passes behind the eye (span %d)", (span) => {
    const [eye, aim]: Point[] = [
      [0.3, 2, 1],
      [0, 0, -3],
    ];
    const corners: Point[] = [
      [-6, 0, 4],
      [9, 0, 4],
      [-6, 0, -20],
    ];
    const part = new PartBuilder();
    part.face(
      corners.map((corner) => part.vertex(...corner)),
      1,
      [0, 0, 1, 0, 0, 1],
    );
    const texture = { width: 8, height: 8, pixels: Uint8Array.from({ length: 64 }, (_, at) => at + 1) };
    const stage = unlit();
    stage.cameras.changeLens().span = span;
    stage.look(eye, aim);
    stage.painter.draw(new Mesh([{ ...part.finish(false), texture }]));
    const drawn = expectPicture(stage, (x, y) => {
      const hit = trace(eye, aim, span, [corners], false, x, y);
      return hit ? 1 + Math.floor(hit.u * 8) + 8 * Math.floor(hit.v * 8) : 0;
    });
    expect(drawn).toBeGreaterThan(400);
  });
});
