// The work on a piece that takes a pass over its samples. It runs in a worker, since a piece may last an hour.
import type { Piece } from "../../../../engine/cartridge/sound/piece.ts";
import { pieceToWav, renderPiece } from "../../../../engine/devices/sound/offline.ts";
import { prepare } from "../../../../engine/devices/sound/synth/preparation.ts";

export interface OutlineRequest {
  piece: Piece;
  /** Samples to leave out at the start. */
  skip: number;
  columns: number;
}

/** The least and the most of a column's stretch of samples. They reach to its edges, so columns join up at any zoom. */
export type Column = [least: number, most: number];

function outline({ piece, skip, columns }: OutlineRequest): Column[] {
  const samples = renderPiece(piece).subarray(skip);
  const sampleAt = (place: number): number => {
    const below = Math.floor(place);
    return samples[below] + ((samples[below + 1] ?? samples[below]) - samples[below]) * (place - below);
  };
  return Array.from({ length: samples.length > 0 ? columns : 0 }, (_, x) => {
    const [from, to] = [x, x + 1].map((edge) => (edge * (samples.length - 1)) / columns);
    const stretch = [sampleAt(from), sampleAt(to), ...samples.subarray(Math.ceil(from), Math.ceil(to))];
    return [Math.min(...stretch), Math.max(...stretch)];
  });
}

function prepared(piece: Piece): Piece {
  prepare(piece);
  return piece;
}

export const JOBS = { outline, prepared, wav: pieceToWav };
export type Jobs = typeof JOBS;
