import { encodeRgbaPng, type RgbaImage } from "../pack/image/png.ts";

/** The image centred on a square of `side` pixels, scaled without smoothing so that pixel art stays sharp. */
export function iconPng({ width, height, rgba }: RgbaImage, side: number): Uint8Array {
  const source = new DataView(rgba.buffer, rgba.byteOffset, rgba.length);
  const square = new DataView(new ArrayBuffer(side * side * 4));
  const step = Math.max(width, height) / side;
  const sample = (at: number, length: number): number => Math.floor((at + 0.5 - side / 2) * step + length / 2);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const [fromX, fromY] = [sample(x, width), sample(y, height)];
      if (fromX < 0 || fromX >= width || fromY < 0 || fromY >= height) continue;
      square.setUint32((y * side + x) * 4, source.getUint32((fromY * width + fromX) * 4));
    }
  }
  return encodeRgbaPng({ width: side, height: side, rgba: new Uint8Array(square.buffer) });
}
