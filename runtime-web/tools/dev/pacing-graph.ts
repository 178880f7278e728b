// The frame graph that Ctrl+P shows during development. It has a canvas of its own, above the game's.
import { TICK_MILLISECONDS } from "../../../engine/cartridge/tick-rate.ts";
import { describePacing, type FrameCost, LATE_MILLISECONDS, PACING_PARTS } from "../../display/pacing-meter.ts";
import { element } from "../../dom.ts";
import type { Player } from "../../player/player.ts";

const WIDTH = 300;
const HEIGHT = 72;
const BAR_WIDTH = 2;
const PIXELS_A_MILLISECOND = 2;
const COLORS = { update: "#5ec8ff", draw: "#ffd166", present: "#b79cff", waiting: "#3b4254", late: "#ff5d73" };
const TICK_LINE_COLOR = "#fff8";
const PANEL_STYLE = `position: absolute; top: 8px; left: 8px; padding: 8px; border-radius: 8px; background: #0d0f16e6;
  color: #dfe4f2; font: 11px/1.5 ui-monospace, monospace; white-space: pre; pointer-events: none`;

/** Scrolls the graph, and adds a bar: the frame's interval, with the work stacked at its foot. */
function addBar(context: CanvasRenderingContext2D, interval: number, cost: FrameCost): void {
  const fill = (color: string, from: number, milliseconds: number): void => {
    context.fillStyle = color;
    const [bottom, height] = [HEIGHT - from * PIXELS_A_MILLISECOND, milliseconds * PIXELS_A_MILLISECOND];
    context.fillRect(WIDTH - BAR_WIDTH, bottom - height, BAR_WIDTH, height);
  };
  context.globalCompositeOperation = "copy";
  context.drawImage(context.canvas, -BAR_WIDTH, 0);
  context.globalCompositeOperation = "source-over";
  fill(interval > LATE_MILLISECONDS ? COLORS.late : COLORS.waiting, 0, interval);
  let stacked = 0;
  for (const part of PACING_PARTS) {
    fill(COLORS[part], stacked, cost[part]);
    stacked += cost[part];
  }
  fill(TICK_LINE_COLOR, TICK_MILLISECONDS, 1 / PIXELS_A_MILLISECOND);
}

/** Makes Ctrl+P show and hide the graph. */
export function attachPacingGraph(player: Player): void {
  const canvas = element("canvas", { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const figures = element("div");
  const legend = Object.entries(COLORS).map(([name, color]) => {
    const swatch = element("span", {}, "■");
    swatch.style.color = color;
    return element("span", {}, swatch, ` ${name} `);
  });
  const panel = element(
    "div",
    { className: "pacing-graph", hidden: true },
    canvas,
    element("div", {}, ...legend),
    figures,
  );
  panel.style.cssText = PANEL_STYLE;
  player.overlay.append(panel);

  const plot = (interval: number, cost: FrameCost): void => {
    addBar(context, interval, cost);
    const text = describePacing(player.pacing.report);
    if (figures.textContent !== text) figures.textContent = text;
  };
  const toggle = (event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.key.toLowerCase() !== "p") return;
    event.preventDefault();
    panel.hidden = !panel.hidden;
    player.pacing.onFrame = panel.hidden ? undefined : plot;
  };
  addEventListener("keydown", toggle);
}
