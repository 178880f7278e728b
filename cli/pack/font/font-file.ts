import type { Point } from "./outlines.ts";

/** One character as pixels. Each is counted from the pen, which is on the baseline, and y runs down. */
export interface DrawnGlyph {
  advance: number;
  pixels: Point[];
}

/** A font file, read at one size. */
export interface FontFile {
  /** Pixels to the em. */
  size: number;
  draw(character: string): DrawnGlyph | undefined;
}
