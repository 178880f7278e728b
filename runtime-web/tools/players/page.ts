// Several screens of one match, side by side. Each is the page of `mote run` in a frame, and reads its part and the
// sliders from the frame's data attributes (see dev/online.ts).
import { CODE_LENGTH } from "../../../engine/net/codes.ts";
import { PLAYER_PAGE } from "../../../engine/net/dev-protocol.ts";
import { element } from "../../dom.ts";
import { randomCode } from "../../net/platform.ts";

const SLIDERS = [
  { name: "lag", label: "Lag (round trip)", most: 400, unit: "ms", start: 80 },
  { name: "jitter", label: "Jitter", most: 100, unit: "ms", start: 10 },
  { name: "loss", label: "Loss", most: 40, unit: "%", start: 2 },
];

function slider({ name, label, most, unit, start }: (typeof SLIDERS)[number], frames: HTMLElement[]): HTMLElement {
  const input = element("input", { type: "range", max: String(most), value: String(start) });
  const shown = element("output");
  const apply = (): void => {
    shown.textContent = `${input.value} ${unit}`;
    for (const frame of frames) frame.dataset[name] = input.value;
  };
  input.oninput = apply;
  apply();
  return element("label", {}, label, input, shown);
}

export function showPlayers(count: number): void {
  const room = randomCode(CODE_LENGTH);
  const frames = Array.from({ length: count }, (_, index) => {
    const player = String(index + 1);
    const frame = element("iframe", { name: `player ${player}`, title: `Player ${player}`, src: PLAYER_PAGE });
    Object.assign(frame.dataset, { room, player });
    return frame;
  });
  const grid = element("main", {}, ...frames);
  const hint = element("span", { className: "muted" }, "Click a screen to play it.");
  grid.style.setProperty("--columns", String(Math.ceil(Math.sqrt(count))));
  document.body.append(grid, element("footer", {}, ...SLIDERS.map((each) => slider(each, frames)), hint));
}
