// One heap of triangles, for Mote to draw in 3D and for Canvas 2D to fill flat.

import { Xorwow } from "../../../engine/math/xorwow.ts";
import type { CanvasScene } from "./page.ts";

export const SCREEN = { width: 320, height: 180 };
const TRIANGLE_COUNT = 10_000;
const AREA = 20;
/** From the middle of an equilateral triangle to its corners. */
const REACH = Math.sqrt((4 * AREA) / (3 * Math.sqrt(3)));

export interface Triangle {
  /** x and y on screen, and the distance ahead, anticlockwise. */
  corners: [number, number, number][];
  color: number;
}

/** All are whole on screen and face the camera. None shares a vertex, and their depths are in no order. */
export function triangles(colorCount: number): Triangle[] {
  const source = new Xorwow(1);
  const random = (): number => source.real();
  return Array.from({ length: TRIANGLE_COUNT }, (_, index) => {
    const x = REACH + random() * (SCREEN.width - 2 * REACH);
    const y = REACH + random() * (SCREEN.height - 2 * REACH);
    const [distance, turn] = [10 + random() * 20, random() * 2 * Math.PI];
    const angles = [0, 1, 2].map((corner) => turn + (corner * 2 * Math.PI) / 3);
    return {
      corners: angles.map((angle) => [x + REACH * Math.cos(angle), y - REACH * Math.sin(angle), distance + random()]),
      // In runs, which spares Canvas 2D nearly all changes of colour.
      color: 1 + Math.floor((index * colorCount) / TRIANGLE_COUNT),
    };
  });
}

const fillTriangles: CanvasScene = (context, { manifest: { colors } }) => {
  const all = triangles(colors.length);
  return () => {
    context.clearRect(0, 0, SCREEN.width, SCREEN.height);
    let current = 0;
    for (const { corners, color } of all) {
      if (color !== current) context.fillStyle = colors[color - 1];
      current = color;
      context.beginPath();
      context.moveTo(corners[0][0], corners[0][1]);
      context.lineTo(corners[1][0], corners[1][1]);
      context.lineTo(corners[2][0], corners[2][1]);
      context.fill();
    }
  };
};

export default { "10,000 lit triangles": fillTriangles };
