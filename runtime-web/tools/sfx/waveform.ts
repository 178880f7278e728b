import { type Piece, SAMPLE_RATE } from "../../../engine/cartridge/sound/piece.ts";
import { element } from "../../dom.ts";
import type { Column } from "./render/jobs.ts";
import { Renderer } from "./render/renderer.ts";
import type { Session } from "./session.ts";

/** A picture of more would lag behind the edits. */
const MOST_SAMPLES = 20 * SAMPLE_RATE;
const LINE_PIXELS = 1.5;
/** A quieter sound than this is not enlarged to fill the picture. */
const LEAST_PEAK = 0.25;

function draw(canvas: HTMLCanvasElement, columns: Column[]): void {
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  const pen = Object.assign(canvas, { width: Math.max(columns.length, 1), height }).getContext("2d");
  if (!pen) return;
  const line = LINE_PIXELS * devicePixelRatio;
  const scale = (height / 2 - 2 * line) / Math.max(LEAST_PEAK, ...columns.flat().map(Math.abs));
  pen.fillStyle = getComputedStyle(canvas).color;
  for (const [x, [least, most]] of columns.entries()) {
    pen.fillRect(x, height / 2 - most * scale - line / 2, 1, (most - least) * scale + line);
  }
}

/** A picture of a piece, or of its samples from `skip` on. */
export function waveform(session: Session, label: string, pieceOf: () => Piece | undefined, skip = 0): HTMLElement {
  const canvas = element("canvas", { className: "waveform", role: "img", ariaLabel: label });
  const renderer = new Renderer("outline");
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
    const columns = Math.round(canvas.clientWidth * devicePixelRatio);
    renderer.run({ piece: shown, skip, columns }, (outline) => draw(canvas, outline));
  };
  session.watch(() => requestAnimationFrame(update));
  new ResizeObserver(update).observe(canvas);
  return canvas;
}
