// The text suite's pages and its wrapping, as a game for Canvas 2D would write them.
import type { CanvasScene } from "./page.ts";

export const SIDE = 256;
export const ROWS = 23;
export const SPEECH_WIDTH = 200;
/** Ten words in all. */
export const CLAUSES = ["Zoë packed my ", "box with five ", "dozen crème jugs, quickly "];

function scene(draw: (context: CanvasRenderingContext2D, colors: string[], frame: number) => void): CanvasScene {
  return (context, { manifest: { colors } }) => {
    context.font = "10px sans-serif";
    context.textBaseline = "top";
    return (frame) => {
      context.fillStyle = colors[0];
      context.fillRect(0, 0, SIDE, SIDE);
      context.fillStyle = colors[1];
      draw(context, colors, frame);
    };
  };
}

const speech = CLAUSES.join("").repeat(10);

export default {
  "a page of text": scene((context, _, frame) => {
    for (let row = 0; row < ROWS; row++) context.fillText(CLAUSES.join("") + (frame + row), 0, row * 11);
  }),
  "a page of text in three colours": scene((context, colors, frame) => {
    for (let row = 0; row < ROWS; row++) {
      let x = 0;
      for (const [index, run] of [CLAUSES[0], CLAUSES[1], CLAUSES[2] + (frame + row)].entries()) {
        context.fillStyle = colors[index + 1];
        context.fillText(run, x, row * 11);
        if (index < 2) x += context.measureText(run).width;
      }
    }
  }),
  "wrapping 100 words": scene((context, _, frame) => {
    const lines = [""];
    let width = 0;
    for (const word of (frame + speech).split(/(?<= )/)) {
      const advance = context.measureText(word).width;
      if (width + advance > SPEECH_WIDTH) {
        lines.push("");
        width = 0;
      }
      lines[lines.length - 1] += word;
      width += advance;
    }
  }),
};
