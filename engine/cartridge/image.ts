export interface Size {
  width: number;
  height: number;
}

/** One palette index a pixel, row by row. */
export interface IndexImage extends Size {
  pixels: Uint8Array;
}
