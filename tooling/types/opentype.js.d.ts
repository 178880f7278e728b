// The part of opentype.js that Mote uses. Its package has no types, and names only its CommonJS build.
declare module "opentype.js/dist/opentype.mjs" {
  export type PathCommand =
    | { type: "M" | "L"; x: number; y: number }
    | { type: "Q"; x: number; y: number; x1: number; y1: number }
    | { type: "C"; x: number; y: number; x1: number; y1: number; x2: number; y2: number }
    | { type: "Z" };

  export interface Glyph {
    /** 0 stands in for every character that the font lacks. */
    index: number;
    advanceWidth?: number;
    /** With y running down, and the pen at (x, y) on the baseline. */
    getPath(x: number, y: number, pixelsPerEm: number): { commands: PathCommand[] };
  }

  export interface Font {
    unitsPerEm: number;
    charToGlyph(character: string): Glyph;
  }

  export function parse(bytes: ArrayBufferLike): Font;
}
