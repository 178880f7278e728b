import { type Piece, SAMPLE_RATE } from "../../../engine/cartridge/sound/piece.ts";
import { renderPiece } from "../../../engine/devices/sound/offline.ts";
import { element } from "../../dom.ts";
import type { Session } from "./session.ts";

/** Drawing more would hold up editing. */
const MOST_SAMPLES = 20 * SAMPLE_RATE;
const LINE_PIXELS = 1.5;
/** A quieter sound than this is not enlarged to fill the picture. */
const LEAST_PEAK = 0.25;

function draw(canvas: HTMLCanvasElement, samples: Float32Array): void {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = Object.assign(canvas, { width, height }).getContext("2d");
  if (!pen || samples.length === 0) return;
  const line = LINE_PIXELS * devicePixelRatio;
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), LEAST_PEAK);
  const scale = (height / 2 - 2 * line) / peak;
  pen.fillStyle = getComputedStyle(canvas).color;
  const sampleAt = (place: number): number => {
    const below = Math.floor(place);
    return samples[below] + ((samples[below + 1] ?? samples[below]) - samples[below]) * (place - below);
  };
  // Each column spans the least to the most of its stretch, which joins up at any zoom.
  for (let x = 0; x < width; x++) {
    const [from, to] = [x, x + 1].map((edge) => (edge * (samples.length - 1)) / width);
    const stretch = [sampleAt(from), sampleAt(to), ...samples.subarray(Math.ceil(from), Math.ceil(to))];
    const most = Math.max(...stretch);
    pen.fillRect(x, height / 2 - most * scale - line / 2, 1, (most - Math.min(...stretch)) * scale + line);
  }
}

/** A picture of a piece, or of its samples from `skip` on. */
export function waveform(session: Session, label: string, pieceOf: () => Piece | undefined, skip = 0): HTMLElement {
  const canvas = element("canvas", { className: "waveform", role: "img", ariaLabel: label });
  let drawn = "";
  const update = (): void => {
    if (canvas.clientWidth === 0) return;
    const piece = pieceOf();
    const wanted = JSON.stringify([canvas.clientWidth, piece]);
    if (wanted === drawn) return;
    drawn = wanted;
    // Taken as prepared, since preparing would go through all of it. Only the grain of its noise differs.
    const parts = piece?.parts ?? [];
    const shown = { parts, length: Math.min(piece?.length ?? 0, MOST_SAMPLES), mix: "sum", prepared: true } as const;
    draw(canvas, renderPiece(shown).subarray(skip));
  };
  session.watch(() => requestAnimationFrame(update));
  new ResizeObserver(update).observe(canvas);
  return canvas;
}
