// What Mote, pixi.js and three.js each draw, and how a frame of it is timed.
import { summarise, type Timing } from "../measure.ts";

export const SCREEN = { width: 320, height: 180 };
/** Balls stand in a square of this side, seen whole from `EYE`. */
export const FIELD = 20;
export const EYE = [0, 16, 22] as const;
const MILLISECONDS = 900;
const LEAST_FRAMES = 30;

/** Round sprites that move, of `size` pixels; or lit balls that turn, each a mesh with `size` sides. */
export interface Load {
  kind: "sprites" | "balls";
  count: number;
  size: number;
}

/** Milliseconds of the main thread for each frame. The wait for the GPU, which may be emulated, is left out. */
export function timeFrames(gl: WebGL2RenderingContext, draw: (frame: number) => void): Timing {
  const pixels = new Uint32Array(SCREEN.width * SCREEN.height);
  const bytes = new Uint8Array(pixels.buffer);
  draw(0);
  gl.readPixels(0, 0, SCREEN.width, SCREEN.height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  if (new Set(pixels).size < 2) throw new Error("The first frame is blank.");
  // The main thread does the same work, and an emulated GPU leaves it time for enough frames to warm up.
  gl.enable(gl.RASTERIZER_DISCARD);
  const samples: number[] = [];
  for (const end = performance.now() + MILLISECONDS; performance.now() < end || samples.length < LEAST_FRAMES; ) {
    const start = performance.now();
    draw(samples.length);
    samples.push(performance.now() - start);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  }
  return summarise(samples);
}
