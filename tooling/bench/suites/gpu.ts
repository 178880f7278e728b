// Mote's whole frame in Chromium, beside the main thread's share of the same frame in pixi.js or three.js. The GPU's
// own time is in neither, so this says from what load a GPU that keeps up would win. Words: "sprites" or "balls".
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { encodeCartridge } from "../../../cli/pack/encode.ts";
import { FOR_PAGES } from "../../build/targets.ts";
import { bundleAs, bytesLiteral } from "../../testing/browsers/scripts.ts";
import { cartridgeOf } from "../../testing/game.ts";
import { BenchBrowser } from "../browsers.ts";
import { EYE, FIELD, type Load, SCREEN } from "../gpu/scenes.ts";
import type { Row, Timing } from "../measure.ts";

const LOADS: Load[] = [
  ...[100, 1000, 10_000].map((count) => ({ kind: "sprites" as const, count, size: 16 })),
  ...[100, 1000].map((count) => ({ kind: "sprites" as const, count, size: 64 })),
  ...[10, 100, 1000].map((count) => ({ kind: "balls" as const, count, size: 8 })),
  ...[32, 100].map((size) => ({ kind: "balls" as const, count: 10, size })),
];

const SOURCES = {
  sprites: ({ count, size }: Load): string => `
    local size = ${size}
    spr.sheet(gfx.target("art", size, size))
    shape.circlef(size / 2, size / 2, size / 2, 9)
    gfx.target()
    function _draw()
      gfx.cls()
      local frame, width, height = tiny.frame, tiny.width - size, tiny.height - size
      for i = 0, ${count - 1} do spr.draw(0, (i * 7 + frame) % width, (i * 13 + frame) % height) end
    end`,
  balls: ({ count, size }: Load): string => `
    local field, across = ${FIELD}, ${Math.ceil(Math.sqrt(count))}
    local gap = field / across
    local ball = mesh3d.sphere(gap / 2, 9, ${size})
    function _draw()
      gfx.cls()
      cam3d.look(${EYE}, 0, 0, 0)
      for i = 0, ${count - 1} do
        gfx3d.draw(ball, i % across * gap - field / 2, 0, i // across * gap - field / 2, i + tiny.frame * 0.05)
      end
    end`,
};

function nameOf({ kind, count, size }: Load): string {
  return `${count} ${kind} of ${kind === "sprites" ? `${size} x ${size}` : `${size * (size - 2)} triangles`}`;
}

export default async function gpu(words: string[]): Promise<Row[]> {
  const mote = await bundleAs("bench", new URL("../gpu/mote.ts", import.meta.url));
  // Without the plugins, which would hollow out pixi's scene graph.
  const entryPoints = [fileURLToPath(new URL("../gpu/peers.ts", import.meta.url))];
  const { outputFiles } = await build({ ...FOR_PAGES, plugins: [], entryPoints, globalName: "bench", write: false });
  const browser = new BenchBrowser();
  const rows: Row[] = [];
  try {
    for (const load of LOADS.filter(({ kind }) => words.length === 0 || words.includes(kind))) {
      const manifest = { resolution: SCREEN, sprites: { width: load.size, height: load.size } };
      const bytes = bytesLiteral(encodeCartridge(cartridgeOf(SOURCES[load.kind](load), { manifest })));
      const own = await browser.run<Timing>("Chromium", [mote], `bench.time(${bytes})`);
      const other = await browser.run<Timing>("Chromium", [outputFiles[0].text], `bench.time(${JSON.stringify(load)})`);
      if (!own || !other) break;
      const peer = { name: load.kind === "sprites" ? "pixi.js" : "three.js", value: other.median };
      rows.push({ name: nameOf(load), unit: "ms a frame", mote: own.median, p99: own.p99, peer });
    }
  } finally {
    await browser.close();
  }
  return rows;
}
