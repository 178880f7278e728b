import fc from "fast-check";
import { expect, test } from "vitest";
import { Chunks } from "../../../cli/pack/map/chunks.ts";
import { blit } from "../draw/blit.ts";
import { Sheet } from "../draw/sheet.ts";
import { Surface } from "../draw/surface.ts";
import { drawLayer } from "./tiles.ts";
import { FileTileset } from "./tileset.ts";

const SIDE = 40;
const tileset = new Sheet({
  width: SIDE,
  height: SIDE,
  pixels: Uint8Array.from({ length: SIDE * SIDE }, (_, at) => (at * at) % 7),
});
const between = (min, max) => fc.integer({ min, max });
const pair = (min, max) => fc.tuple(between(min, max), between(min, max));

test("a layer drawn by chunk looks like its tiles drawn one by one", () => {
  const tiles = fc.array(fc.record({ px: pair(-80, 160), src: pair(0, SIDE), f: between(0, 3) }), { size: "medium" });
  const property = fc.property(
    tiles,
    between(1, 70),
    pair(-70, 70),
    pair(-9, 9),
    between(0, 6),
    (all, side, camera, [x, y], hidden) => {
      const [chunked, single] = [0, 1].map(() => {
        const surface = new Surface({ width: 100, height: 90 }, 7);
        surface.state.setCamera(...camera);
        surface.state.setClip(3, 2, 95, 80);
        surface.state.setRemap(hidden, 0);
        return surface;
      });
      const chunks = new Chunks("", side, "a.ldtk");
      for (const { px, src, f } of all) {
        chunks.add({ x: px[0], y: px[1], left: src[0], top: src[1], width: side, height: side, source: 0, flips: f });
      }
      drawLayer(chunked, { x, y, tiles: chunks.finish(), tileset: new FileTileset([{}], () => tileset) }, 0);
      for (const { px, src, f } of all)
        blit(single, tileset, px[0] + x, px[1] + y, ...src, side, side, !!(f & 1), !!(f & 2));
      expect(Buffer.compare(chunked.screen.pixels, single.screen.pixels)).toBe(0);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});
