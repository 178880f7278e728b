// The packer on a large game: the first build, and the next after a save.
import { rmSync } from "node:fs";
import { Packer } from "../../../cli/pack/packer.ts";
import { writeFolder } from "../../testing/cli.ts";
import { level, tile, tileLayer } from "../../testing/ldtk.ts";
import { COLORS, pngOf } from "../../testing/pictures.ts";
import { percentile, type Row } from "../measure.ts";

const RUNS = 7;
const FRAMES = 500;
const MODULES = 50;
const SHEET_SIDE = 1024;
/** Tiles a side: about 1 MB of JSON. */
const MAP_SIDE = 170;

function project(version: number): string {
  const tiles = Array.from({ length: MAP_SIDE ** 2 }, (_, at) =>
    tile((at % MAP_SIDE) * 8, Math.floor(at / MAP_SIDE) * 8),
  );
  return JSON.stringify({ levels: [level(`L${version}`, [tileLayer("Ground", 8, tiles)])] });
}

function largeGame(): string {
  const many = <T>(count: number, make: (at: number) => T): T[] => Array.from({ length: count }, (_, at) => make(at));
  return writeFolder({
    "_tiny.json": JSON.stringify({ colors: COLORS, spritesheets: ["tiles.png", "frames"], levels: ["world.ldtk"] }),
    "game.lua": "",
    "world.ldtk": project(0),
    "tiles.png": pngOf(many(SHEET_SIDE, () => "2345".repeat(SHEET_SIDE / 4))),
    ...Object.fromEntries(many(FRAMES, (at) => [`frames/walk_${at}.png`, pngOf(["2.", "34"])])),
    ...Object.fromEntries(many(MODULES, (at) => [`lib/m${at}.lua`, "count = (count or 0) + 1\n".repeat(100)])),
  });
}

export default async function packing(): Promise<Row[]> {
  const folder = largeGame();
  let packer = new Packer(folder);
  const time = async (name: string, prepare: (run: number) => unknown): Promise<Row> => {
    const samples: number[] = [];
    for (let run = 1; run <= RUNS; run++) {
      prepare(run);
      const start = performance.now();
      await packer.pack();
      samples.push(performance.now() - start);
    }
    return { name, unit: "ms", mote: percentile(samples, 0.5) };
  };
  try {
    return [
      await time(`${MODULES} modules, a 1 MB map, a sheet and ${FRAMES} frames`, () => {
        packer = new Packer(folder);
      }),
      await time("again, after saving a script", (run) => writeFolder({ "game.lua": `x = ${run}` }, folder)),
      await time("again, after saving the map", (run) => writeFolder({ "world.ldtk": project(run) }, folder)),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
