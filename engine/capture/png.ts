import { encode } from "fast-png";
import { type Picture, toRgba } from "./picture.ts";

export function encodePng(picture: Picture): Uint8Array {
  return encode({ width: picture.width, height: picture.height, data: toRgba(picture) });
}
