// `data.load`, beside the same rows written as Lua; and the packer on data files and on a Tiled map.
import { rmSync } from "node:fs";
import { pack } from "../../../cli/pack/pack.ts";
import { writeFolder } from "../../testing/cli.ts";
import { cartridgeOf } from "../../testing/game.ts";
import { COLORS, pngOf } from "../../testing/pictures.ts";
import { benchConsole } from "../console.ts";
import { type Row, timeSteps } from "../measure.ts";

const RUNS = 10;
const SIZES = [50, 5000];
const MAP_SIDE = 500;

function itemsOf(count: number): Record<string, string | number | boolean>[] {
  return Array.from({ length: count }, (_, n) => ({
    id: `item${n}`,
    name: `Épée no ${n}`,
    price: n * 7,
    weight: n / 8,
    rare: n % 5 === 0,
  }));
}

/** From a new console to the end of its first tick, as a player meets it. */
function timeStart(source: string, files: Record<string, string>, data: string[] = []): number {
  const cartridge = cartridgeOf(source, { files, manifest: { data } });
  const consoles = Array.from({ length: RUNS }, () => benchConsole(cartridge));
  return timeSteps(RUNS, () => consoles.pop()?.tick()).median;
}

function packing(name: string, key: string, files: Record<string, string | Uint8Array>): Row {
  const manifest = JSON.stringify({ colors: COLORS, [key]: [Object.keys(files)[0]] });
  const folder = writeFolder({ "_tiny.json": manifest, "game.lua": "", ...files });
  try {
    return { name: `packing ${name}`, unit: "ms", mote: timeSteps(RUNS, () => pack(folder)).median };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export default async function data(): Promise<Row[]> {
  const loading = SIZES.map((count): Row => {
    const items = itemsOf(count);
    const lua = items.map(
      (item) => `{ ${Object.entries(item).map(([key, value]) => `${key} = ${JSON.stringify(value)}`)} }`,
    );
    return {
      name: `starting a game that loads ${count} rows`,
      unit: "ms",
      mote: timeStart('items = data.load("items.json")', { "items.json": JSON.stringify(items) }, ["items.json"]),
      peer: {
        name: "a Lua module",
        value: timeStart('items = require("items")', { "items.lua": `return { ${lua} }` }),
      },
    };
  });
  const items = itemsOf(SIZES[1]);
  const csv = [Object.keys(items[0]), ...items.map(Object.values)].join("\n");
  const size = `width="${MAP_SIDE}" height="${MAP_SIDE}" tilewidth="8" tileheight="8"`;
  const tmx = `<map ${size}><tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
    <layer><data encoding="csv">${Array.from({ length: MAP_SIDE ** 2 }, (_, n) => 1 + (n % 4))}</data></layer></map>`;
  return [
    ...loading,
    packing(`${items.length} rows of JSON`, "data", { "items.json": JSON.stringify(items) }),
    packing(`${items.length} rows of CSV`, "data", { "items.csv": csv }),
    packing(`a Tiled map of ${MAP_SIDE} x ${MAP_SIDE}`, "levels", {
      "a.tmx": tmx,
      "tiles.png": pngOf(Array(8).fill("2345".repeat(8))),
    }),
  ];
}
