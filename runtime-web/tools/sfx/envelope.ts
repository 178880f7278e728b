// The envelope as a curve with three handles. A stage's width goes by the square root of its time, so that a few
// milliseconds are as easy to set as a second.

import type { Instrument } from "../../../engine/cartridge/sound/bank.ts";
import { clamp } from "../../../engine/math/clamp.ts";
import { element } from "../../dom.ts";
import { ARROWS, drag } from "./drag.ts";
import type { Session } from "./session.ts";

export const LONGEST_STAGE_SECONDS = 2;
/** Shares of the picture's width. */
const WIDEST_STAGE = 0.29;
const HOLD_WIDTH = 1 - 3 * WIDEST_STAGE;
const KEY_STEP = 0.01;
const CURVE_POINTS = 16;
const STAGES = ["attack", "decay", "release"] as const;
const LABELS = { attack: "Attack handle", decay: "Decay and sustain handle", release: "Release handle" };

type Stage = (typeof STAGES)[number];
/** From the bottom left corner, in shares of the picture. */
type Point = readonly [x: number, y: number];

function widthOf(seconds: number): number {
  return WIDEST_STAGE * Math.sqrt(clamp(seconds / LONGEST_STAGE_SECONDS, 0, 1));
}

/** Where each stage starts and ends. */
function outline({ attack, decay, sustain, release }: Instrument): Record<Stage, [Point, Point]> {
  const level = clamp(sustain, 0, 1);
  const top = widthOf(attack);
  const settled = top + widthOf(decay);
  const lifted = settled + HOLD_WIDTH;
  return {
    attack: [
      [0, 0],
      [top, 1],
    ],
    decay: [
      [top, 1],
      [settled, level],
    ],
    release: [
      [lifted, level],
      [lifted + widthOf(release), 0],
    ],
  };
}

function curve([[x0, y0], [x1, y1]]: [Point, Point]): Point[] {
  return Array.from({ length: CURVE_POINTS + 1 }, (_, i) => {
    const along = i / CURVE_POINTS;
    return [x0 + (x1 - x0) * along, y1 > y0 ? y1 * along ** 2 : y1 + (y0 - y1) * (1 - along) ** 2];
  });
}

function moveHandle(instrument: Instrument, stage: Stage, [x, y]: Point): void {
  const [[start]] = outline(instrument)[stage];
  instrument[stage] = Number((LONGEST_STAGE_SECONDS * clamp((x - start) / WIDEST_STAGE, 0, 1) ** 2).toFixed(3));
  if (stage === "decay") instrument.sustain = Number(clamp(y, 0, 1).toFixed(2));
}

function nudge(instrument: Instrument, stage: Stage, [right, up]: Point): void {
  instrument[stage] = Number(Math.max(instrument[stage] + right * KEY_STEP, 0).toFixed(3));
  if (stage === "decay") instrument.sustain = Number(clamp(instrument.sustain + up * KEY_STEP, 0, 1).toFixed(2));
}

export function envelope(session: Session, current: () => Instrument | null): HTMLElement {
  const shape = element("div", { className: "shape" });
  const picture = element("div", { className: "envelope" }, shape);
  const change = (handle: HTMLElement, make: (instrument: Instrument) => void): void => {
    const instrument = current();
    if (instrument) session.edit(() => make(instrument), handle);
  };
  const handles = STAGES.map((stage) => {
    const handle = element("button", {
      type: "button",
      className: "handle",
      ariaLabel: LABELS[stage],
      title: LABELS[stage],
    });
    const follow = ({ clientX, clientY }: PointerEvent): void => {
      const { left, bottom, width, height } = picture.getBoundingClientRect();
      change(handle, (instrument) =>
        moveHandle(instrument, stage, [(clientX - left) / width, (bottom - clientY) / height]),
      );
    };
    handle.onpointerdown = (press) => drag(handle, press, follow, () => session.endGesture());
    handle.onkeydown = (event) => {
      const arrow = ARROWS[event.key];
      if (!arrow) return;
      event.preventDefault();
      change(handle, (instrument) => nudge(instrument, stage, arrow));
    };
    return handle;
  });
  picture.append(...handles);
  session.watch(() => {
    const instrument = current();
    if (!instrument) return;
    const stages = outline(instrument);
    const points = STAGES.flatMap((stage) => curve(stages[stage]));
    shape.style.clipPath = `polygon(${points.map(([x, y]) => `${100 * x}% ${100 * (1 - y)}%`).join()})`;
    for (const [i, stage] of STAGES.entries()) {
      const [, [x, y]] = stages[stage];
      Object.assign(handles[i].style, { left: `${100 * x}%`, top: `${100 * (1 - y)}%` });
    }
  });
  return picture;
}
