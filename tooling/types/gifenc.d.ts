// By its path, since Node and bundlers would otherwise pick different builds, with different exports.
declare module "gifenc/dist/gifenc.esm.js" {
  interface FrameOptions {
    palette: number[][];
    /** Milliseconds. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
    colorDepth: number;
  }

  export function GIFEncoder(): {
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array;
  };
}
