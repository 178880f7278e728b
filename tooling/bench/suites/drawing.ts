// The draw-* workloads, from Lua, beside Canvas 2D called from plain JavaScript. Words keep the workloads whose
// names contain them, or the browsers that they name: "sprites firefox".
import { fileURLToPath } from "node:url";
import { pack } from "../../../cli/pack/packer.ts";
import { besideIt, chosenBrowsers, compareWithCanvas, rowsOf } from "../canvas/compare.ts";
import type { Row } from "../measure.ts";

const TARGETS: Record<string, string> = {
  "draw-sprites": "3x",
  "draw-pixels": "3x",
  "draw-shapes": "3x",
  "draw-text": "3x",
  "draw-backdrops": "3x",
  "draw-light": "3x",
  "draw-rotated": "1x",
  "draw-depth": "0.5x",
};

export default async function drawing(words: string[]): Promise<Row[]> {
  const named = Object.keys(TARGETS).filter((name) => words.some((word) => name.includes(word)));
  const names = named.length > 0 ? named : Object.keys(TARGETS);
  const folder = (name: string): string => fileURLToPath(new URL(`../workloads/${name}`, import.meta.url));
  const cartridges = new Map(names.map((name) => [name, pack(folder(name)).cartridge]));
  const results = await compareWithCanvas(
    cartridges,
    new URL("../canvas/drawing-scenes.ts", import.meta.url),
    chosenBrowsers(words),
  );
  const plain = results.find(({ name }) => name === "draw-sprites");
  return results.flatMap((result) =>
    rowsOf(result, TARGETS[result.name], plain && result.name === "draw-depth" ? besideIt(plain) : undefined),
  );
}
