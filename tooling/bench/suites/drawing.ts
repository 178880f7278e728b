// The draw-* workloads, from Lua, beside Canvas 2D called from plain JavaScript. Words keep the workloads whose
// names contain them, or the browsers that they name: "sprites firefox". "large" runs those that cover the screen on
// one with ten times the pixels.
import { fileURLToPath } from "node:url";
import { pack } from "../../../cli/pack/pack.ts";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { besideIt, chosenBrowsers, compareWithCanvas, rowsOf } from "../canvas/compare.ts";
import type { Row } from "../measure.ts";

const COVERING = ["backdrops", "dither", "remap", "stencil", "zoomed", "turned", "outlined"];
const SCALING = [...COVERING, "light"].map((name) => `draw-${name}`);
const TARGETS: Record<string, string> = {
  "draw-sprites": "5x",
  "draw-pixels": "5x",
  "draw-shapes": "5x",
  "draw-text": "5x",
  ...Object.fromEntries(COVERING.map((name) => [`draw-${name}`, "4x in Chromium"])),
  "draw-light": "3x in Chromium",
  "draw-rotated": "1x",
  "draw-depth": "0.5x",
};
const LARGE = { width: 808, height: 808 };

function cartridgeOf(name: string, large: boolean): Cartridge {
  const { cartridge } = pack(fileURLToPath(new URL(`../workloads/${name}`, import.meta.url)));
  return large ? { ...cartridge, manifest: { ...cartridge.manifest, resolution: LARGE } } : cartridge;
}

export default async function drawing(words: string[]): Promise<Row[]> {
  const large = words.includes("large");
  const all = large ? SCALING : Object.keys(TARGETS);
  const named = all.filter((name) => words.some((word) => name.includes(word)));
  const cartridges = new Map((named.length > 0 ? named : all).map((name) => [name, cartridgeOf(name, large)]));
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
