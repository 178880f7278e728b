// Pictures that can be read in a test's source: a character a pixel, "." for index 0 and a digit for the others.
import { encodeRgbaPng } from "../../cli/pack/image/png.ts";
import type { IndexImage } from "../../engine/cartridge/image.ts";
import { type GameOptions, runGame } from "./game.ts";

/** Index 1 is black, 2 red, 3 green, 4 blue and 5 white. */
export const COLORS = ["#000000", "#ff0000", "#00ff00", "#0000ff", "#ffffff"];

export function rgbaOf(rows: string[]): number[] {
  return [...rows.join("")].flatMap((mark) =>
    mark === "." ? [0, 0, 0, 0] : [...Buffer.from(COLORS[Number(mark) - 1].slice(1), "hex"), 255],
  );
}

export function pngOf(rows: string[]): Uint8Array {
  return encodeRgbaPng({ width: rows[0].length, height: rows.length, rgba: Uint8Array.from(rgbaOf(rows)) });
}

export function rowsOf({ width, height, pixels }: IndexImage): string[] {
  const marks = Array.from(pixels, (index) => (index === 0 ? "." : index)).join("");
  return Array.from({ length: height }, (_, y) => marks.slice(y * width, (y + 1) * width));
}

/** Options for a game with `COLORS` and a screen of this size. */
export function smallScreen(width: number, height: number, options: GameOptions = {}): GameOptions {
  return { ...options, manifest: { colors: COLORS, resolution: { width, height }, ...options.manifest } };
}

/** What a snippet draws on an empty screen in its first tick. */
export function drawn(width: number, height: number, source: string, options: GameOptions = {}): string[] {
  return rowsOf(runGame(`gfx.cls(0) ${source}`, smallScreen(width, height, options)).console.graphics.screen);
}
