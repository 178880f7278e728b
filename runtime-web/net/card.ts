// What a screen shows to invite another device: a QR code, the code to type, and the seats.
import { encode } from "uqr";
import { spacedCode } from "../../engine/net/codes.ts";
import { element } from "../dom.ts";
import { SEAT_COLORS } from "./seat-colors.ts";

const SVG = "http://www.w3.org/2000/svg";
/** In modules. The card's own white margin makes up the rest of the four that the standard asks for. */
const QUIET_ZONE = 2;

/** A card is sized by its width, and is square. */
export const CARD_STYLE = `
.card { container-type: inline-size; aspect-ratio: 1; }
.card > a {
  display: flex; flex-direction: column; align-items: center; box-sizing: border-box; height: 100%; padding: 3cqw;
  border-radius: 5cqw; background: #fff; color: #14161f; text-decoration: none;
}
.card svg { flex: 1; min-height: 0; shape-rendering: crispEdges; }
.card code { font: 700 9cqw/1.1 ui-monospace, monospace; white-space: nowrap; }
.card .seats { display: flex; gap: 1.5cqw; margin-top: 1.5cqw; }
.card .seats i {
  width: 8cqw; border-radius: 50%; background: #e4e6ee; color: #9aa2ba; font: 700 5.5cqw/8cqw system-ui, sans-serif;
  text-align: center;
}
.card .seats .taken { color: #14161f; }
.panel .card { width: min(16em, 100%, 50cqh); margin: 0 auto; }
.directions { margin: .6em .95em; color: #b4bbd0; font-size: .82em; text-align: center; overflow-wrap: anywhere; }
.overlay > .card { position: absolute; pointer-events: none; }
`;

function qrCode(text: string): SVGElement {
  const { size, data } = encode(text, { border: QUIET_ZONE, ecc: "M" });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const picture = document.createElementNS(SVG, "svg");
  const path = document.createElementNS(SVG, "path");
  picture.setAttribute("viewBox", `0 0 ${size} ${size}`);
  path.setAttribute("d", squares.join(""));
  picture.append(path);
  return picture;
}

/** `taken` says for each seat whether somebody is in it. */
export function invitationCard(link: string, code: string, taken: readonly boolean[]): HTMLElement {
  const seats = taken.map((isTaken, seat) => {
    const dot = element("i", { className: isTaken ? "taken" : "" }, String(seat + 1));
    if (isTaken) dot.style.background = SEAT_COLORS[seat];
    return dot;
  });
  const face = element(
    "a",
    { href: link, target: "_blank", title: link, tabIndex: -1 },
    qrCode(link),
    element("code", {}, spacedCode(code)),
    element("span", { className: "seats" }, ...seats),
  );
  return element("div", { className: "card" }, face);
}

/** For a page of the menu: a card, if there is one yet, over a sentence. */
export function withDirections(card: HTMLElement | undefined, sentence: string): HTMLElement {
  return element("div", {}, card ?? "", element("div", { className: "directions", role: "status" }, sentence));
}
