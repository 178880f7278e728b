/** What a voice plays, at its own speed. */
export interface Stream {
  readonly stereo: boolean;
  readonly ended: boolean;
  /** Writes the next `count` samples, at most a block. After the end they are silent. Mono goes to `left` alone. */
  read(left: Float64Array, right: Float64Array, count: number): void;
}
