// The draw-* workloads, from Lua, beside Canvas 2D called from plain JavaScript.
import { fileURLToPath } from "node:url";
import { pack } from "../../../cli/pack/packer.ts";
import { compareWithCanvas, rowsOf } from "../canvas/compare.ts";
import type { Row } from "../measure.ts";

const TARGETS: Record<string, string> = {
  "draw-sprites": "3x",
  "draw-pixels": "3x",
  "draw-shapes": "3x",
  "draw-text": "3x",
  "draw-backdrops": "3x",
  "draw-rotated": "1x",
  "draw-depth": "0.5x",
};

export default async function drawing(words: string[]): Promise<Row[]> {
  const names = Object.keys(TARGETS).filter((name) => words.length === 0 || words.some((word) => name.includes(word)));
  const folder = (name: string): string => fileURLToPath(new URL(`../workloads/${name}`, import.meta.url));
  const cartridges = new Map(names.map((name) => [name, pack(folder(name)).cartridge]));
  const results = await compareWithCanvas(cartridges, new URL("../canvas/drawing-scenes.ts", import.meta.url));
  const plain = results.find(({ name }) => name === "draw-sprites");
  return results.flatMap((result) =>
    rowsOf(result, TARGETS[result.name], (place) =>
      plain && !result.canvas ? { name: plain.name, value: plain[place].median } : undefined,
    ),
  );
}
