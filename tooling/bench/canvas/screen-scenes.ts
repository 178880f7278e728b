// The draw-* workloads that cover the screen, as someone would write them for Canvas 2D. Whatever stays the same from
// frame to frame is prepared once. They fit any square screen, as their workloads do.
import type { IndexImage } from "../../../engine/cartridge/image.ts";
import { type CanvasScene, canvasImage, clear, FULL_TURN, newContext } from "./page.ts";

const ART = 64;
const PATTERNS = [0x0001, 0x0401, 0x0505, 0x0525, 0xa5a5, 0xa5a7, 0xafaf, 0xefbf];

function imageOf(side: number, indexAt: (x: number, y: number) => number): IndexImage {
  const pixels = Uint8Array.from({ length: side * side }, (_, at) => indexAt(at % side, Math.floor(at / side)));
  return { width: side, height: side, pixels };
}

/** A picture with no long stretch of one colour, which would favour Mote. */
function busy(x: number, y: number): number {
  return ((Math.floor(x / 3) * (y >> 1) + (x >> 4)) % 14) + 2;
}

const backdrops: CanvasScene = (context, { manifest: { colors } }) => {
  const side = context.canvas.width;
  const layers = Array.from({ length: 8 }, (_, index) => {
    const canvas = new OffscreenCanvas(side, side);
    const layer = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    const horizon = ((index + 2) * side * 3) >> 5;
    layer.fillStyle = colors[index + 2];
    for (let hill = 0; hill <= 4; hill++) layer.arc((hill * side) / 4, horizon, (side * 5) >> 5, 0, FULL_TURN);
    layer.fill();
    layer.fillRect(0, horizon, side, side);
    return canvas.transferToImageBitmap();
  });
  return (frame) => {
    clear(context, colors[1]);
    layers.forEach((layer, index) => {
      const scrolled = (frame * (index + 1)) % side;
      context.drawImage(layer, -scrolled, 0);
      context.drawImage(layer, side - scrolled, 0);
    });
  };
};

const dither: CanvasScene = (context, { manifest: { colors } }) => {
  const side = context.canvas.width;
  const picture = canvasImage(imageOf(side, busy), colors);
  const veils = [2, 3, 4, 5].map((color) =>
    PATTERNS.map((bits) => {
      const cell = imageOf(4, (x, y) => ((bits >> (x + 4 * y)) & 1) * color);
      return context.createPattern(canvasImage(cell, colors), "repeat") as CanvasPattern;
    }),
  );
  const masked = newContext(side, side);
  return (frame) => {
    clear(context, colors[1]);
    masked.globalCompositeOperation = "copy";
    clear(masked, veils[0][frame % 8]);
    masked.globalCompositeOperation = "source-in";
    masked.drawImage(picture, 0, 0);
    context.drawImage(masked.canvas, 0, 0);
    for (let veil = 1; veil <= 3; veil++) clear(context, veils[veil][(frame + veil * 3) % 8]);
  };
};

/** Canvas 2D cannot swap colours, so games keep the indexes and look each one up. */
const remap: CanvasScene = (context, { manifest: { colors } }) => {
  const side = context.canvas.width;
  const { pixels } = imageOf(side, busy);
  const bytes = colors.flatMap((color) =>
    [1, 3, 5, 7].map((at) => Number.parseInt(`${color}ff`.slice(at, at + 2), 16)),
  );
  const palette = new Uint32Array(Uint8Array.from(bytes).buffer);
  const swapped = new Uint32Array(palette.length + 1);
  const image = new ImageData(side, side);
  const words = new Uint32Array(image.data.buffer);
  return (frame) => {
    for (let color = 2; color <= 15; color++) swapped[color] = palette[((color + frame) % 14) + 1];
    for (let at = 0; at < pixels.length; at++) words[at] = swapped[pixels[at]];
    context.putImageData(image, 0, 0);
  };
};

const stencil: CanvasScene = (context, { manifest: { colors } }) => {
  const side = context.canvas.width;
  const picture = canvasImage(imageOf(side, busy), colors);
  return (frame) => {
    clear(context, colors[1]);
    context.save();
    context.beginPath();
    context.arc(side / 2, side / 2, (side * ((frame % 10) + 10)) / 40, 0, FULL_TURN);
    context.clip();
    context.drawImage(picture, 0, 0);
    context.restore();
  };
};

function largeSprites(turning: boolean): CanvasScene {
  return (context, { manifest: { colors } }) => {
    const side = context.canvas.width;
    const disc = imageOf(ART, (x, y) => (Math.hypot(x - 31.5, y - 31.5) < ART / 2 ? busy(x, y) : 0));
    const art = canvasImage(disc, colors);
    return (frame) => {
      context.resetTransform();
      clear(context, colors[1]);
      for (let i = 1; i <= 8; i++) {
        const scale = (side / 256) * (1 + ((i * 4 + frame) % 32) / 10);
        const angle = turning ? i + frame * 0.05 : 0;
        const [cos, sin] = [Math.cos(angle) * scale, Math.sin(angle) * scale];
        context.setTransform(cos, sin, -sin, cos, (side * ((i % 3) + 1)) >> 2, ((side * ((i % 4) + 1)) / 5) | 0);
        context.drawImage(art, -ART / 2, -ART / 2);
      }
    };
  };
}

const outlined: CanvasScene = (context, { manifest: { colors } }) => {
  const side = context.canvas.width;
  const words = "Pack my box with five dozen liquor jugs, 1234567890 times! ".repeat(5);
  const lines = Array.from({ length: 59 }, (_, i) => words.slice(i, i + Math.floor(side / 6)));
  Object.assign(context, { font: "10px sans-serif", textBaseline: "top", lineWidth: 2, strokeStyle: colors[0] });
  return (frame) => {
    clear(context, colors[1]);
    for (let row = 0; row < Math.floor(side / 12); row++) {
      context.fillStyle = colors[(row % 14) + 2];
      context.strokeText(lines[(row + frame) % lines.length], 1, row * 12);
      context.fillText(lines[(row + frame) % lines.length], 1, row * 12);
    }
  };
};

const light: CanvasScene = (context, { manifest: { colors } }) => {
  const side = context.canvas.width;
  const [floor, lamps] = [newContext(side, side), newContext(side, side)];
  const across = side >> 3;
  clear(floor, colors[0]);
  for (let i = 0; i < across * across; i++) {
    floor.fillStyle = colors[((i * 7) % 13) + 2];
    floor.fillRect((i % across) * 8, Math.floor(i / across) * 8, 7, 7);
  }
  const scaled = (length: number): number => (length * side) >> 8;
  return (frame) => {
    context.globalCompositeOperation = "source-over";
    context.drawImage(floor.canvas, 0, 0);
    lamps.globalCompositeOperation = "source-over";
    clear(lamps, colors[1]);
    lamps.globalCompositeOperation = "lighten";
    for (let i = 1; i <= 20; i++) {
      [40, 30, 18].forEach((radius, ring) => {
        lamps.fillStyle = colors[5 + ring];
        lamps.beginPath();
        lamps.arc(scaled((i * 53 + frame) % 256), scaled((i * 37) % 256), scaled(radius), 0, FULL_TURN);
        lamps.fill();
      });
    }
    context.globalCompositeOperation = "multiply";
    context.drawImage(lamps.canvas, 0, 0);
  };
};

export default {
  "draw-backdrops": backdrops,
  "draw-dither": dither,
  "draw-remap": remap,
  "draw-stencil": stencil,
  "draw-zoomed": largeSprites(false),
  "draw-turned": largeSprites(true),
  "draw-outlined": outlined,
  "draw-light": light,
};
