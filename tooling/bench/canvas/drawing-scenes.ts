// The draw-* workloads as someone would write them for Canvas 2D, with the usual care for speed: whole-number
// positions, and a mirrored copy of the sheet in place of a transform. The numbers in each are its workload's.
import { type CanvasScene, canvasImage, clear, FULL_TURN } from "./page.ts";
import screenScenes from "./screen-scenes.ts";

const SIDE = 256;
const SPRITE = 16;

/** Each call of the result moves the balls on by a tick. */
function bouncingBalls(): () => { x: number; y: number; dx: number; dy: number }[] {
  const room = SIDE - SPRITE;
  const numbers = Array.from({ length: 3000 }, (_, i) => i + 1);
  const balls = numbers.map((i) => ({ x: (i * 7) % room, y: (i * 13) % room, dx: (i % 5) - 2.5, dy: (i % 7) - 3.5 }));
  return () => {
    for (const ball of balls) {
      ball.x += ball.dx;
      ball.y += ball.dy;
      if (ball.x < 0 || ball.x > room) ball.dx = -ball.dx;
      if (ball.y < 0 || ball.y > room) ball.dy = -ball.dy;
    }
    return balls;
  };
}

const sprites: CanvasScene = (context, { sheets, manifest: { colors } }) => {
  const [sheet, mirrored] = [false, true].map((mirror) => canvasImage(sheets[0].image, colors, mirror));
  const move = bouncingBalls();
  return () => {
    clear(context, colors[1]);
    move().forEach(({ x, y, dx }, i) => {
      const cell = dx < 0 ? 3 - ((i + 1) % 4) : (i + 1) % 4;
      context.drawImage(dx < 0 ? mirrored : sheet, cell * SPRITE, 0, SPRITE, SPRITE, x | 0, y | 0, SPRITE, SPRITE);
    });
  };
};

const rotated: CanvasScene = (context, { sheets, manifest: { colors } }) => {
  const sheet = canvasImage(sheets[0].image, colors);
  const move = bouncingBalls();
  const half = SPRITE / 2;
  return (frame) => {
    context.resetTransform();
    clear(context, colors[1]);
    move().forEach(({ x, y }, i) => {
      const cos = Math.cos(i + 1 + frame * 0.05);
      const sin = Math.sin(i + 1 + frame * 0.05);
      context.setTransform(cos, sin, -sin, cos, (x + half) | 0, (y + half) | 0);
      context.drawImage(sheet, ((i + 1) % 4) * SPRITE, 0, SPRITE, SPRITE, -half, -half, SPRITE, SPRITE);
    });
  };
};

const pixels: CanvasScene =
  (context, { manifest: { colors } }) =>
  (frame) => {
    const t = frame * 0.05;
    for (let y = 0; y < 128; y++) {
      for (let x = 0; x < 128; x++) {
        const level = Math.sin(x * 0.06 + t) + Math.sin(y * 0.09 - t);
        context.fillStyle = colors[Math.floor(level * 3.9 + 8)];
        context.fillRect(x, y, 1, 1);
      }
    }
  };

const shapes: CanvasScene =
  (context, { manifest: { colors } }) =>
  (frame) => {
    clear(context, colors[0]);
    for (let i = 1; i <= 500; i++) {
      const x = (i * 29 + frame) % SIDE;
      const y = (i * 53) % SIDE;
      context.fillStyle = colors[(i % 15) + 1];
      context.strokeStyle = colors[(i % 15) + 1];
      context.fillRect(x, y, 20, 12);
      context.beginPath();
      context.arc(y, x, 9, 0, FULL_TURN);
      context.fill();
      context.beginPath();
      context.arc(x, y, 14, 0, FULL_TURN);
      context.stroke();
      context.beginPath();
      context.moveTo(x, y);
      context.lineTo(y, 255 - x);
      context.stroke();
      context.beginPath();
      context.moveTo(x, y);
      context.lineTo(x + 24, y + 6);
      context.lineTo(x + 8, y + 22);
      context.fill();
    }
  };

const text: CanvasScene = (context, { manifest: { colors } }) => {
  const words = "Pack my box with five dozen liquor jugs, 1234567890 times! ".repeat(3);
  const lines = Array.from({ length: 59 }, (_, i) => words.slice(i, i + 64));
  context.font = "6px monospace";
  context.textBaseline = "top";
  return (frame) => {
    clear(context, colors[0]);
    for (let row = 0; row < 42; row++) {
      context.fillStyle = colors[(row % 15) + 1];
      context.fillText(lines[(row + frame) % lines.length], 0, row * 6);
    }
  };
};

export default {
  ...screenScenes,
  "draw-sprites": sprites,
  "draw-pixels": pixels,
  "draw-shapes": shapes,
  "draw-text": text,
  "draw-rotated": rotated,
};
