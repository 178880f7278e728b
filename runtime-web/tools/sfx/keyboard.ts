// A piano to try an instrument on, by pointer or by the computer's keys.

import { noteName, OCTAVE, SEMITONE_COUNT } from "../../../engine/devices/sound/notes.ts";
import { clamp } from "../../../engine/math/clamp.ts";
import { element } from "../../dom.ts";
import { button, row } from "./controls.ts";
import { drag } from "./drag.ts";
import { type Desk, isTyping } from "./view.ts";

/** By position, a semitone each: the home row is the white keys, and the row above it the black ones. */
const LETTERS = "AWSEDFTGYHUJKOLP";
const OCTAVES = 2;
const HIGHEST_OCTAVE = SEMITONE_COUNT / OCTAVE - OCTAVES;
const OCTAVE_KEYS: Record<string, number | undefined> = { KeyZ: -1, KeyX: 1 };

export function keyboard({ session, transport }: Desk): HTMLElement {
  let octave = 4;
  /** The note that each key that is down has started, by the key's position. */
  const down = new Map<number, string>();
  const show = (): void => {
    for (const [position, key] of keys.entries()) {
      key.ariaLabel = noteName(octave * OCTAVE + position);
      key.ariaPressed = `${down.has(position)}`;
      key.textContent = `${position % OCTAVE === 0 ? key.ariaLabel : ""}\n${LETTERS[position] ?? " "}`;
    }
  };
  const press = (position: number): void => {
    const slot = session.selection.instrument;
    const instrument = session.bank.instruments[slot];
    if (!instrument || down.has(position)) return;
    const note = noteName(octave * OCTAVE + position);
    down.set(position, note);
    transport.hold(note, slot, instrument);
    show();
  };
  const lift = (position: number): void => {
    const note = down.get(position);
    if (note) transport.release(note);
    down.delete(position);
    show();
  };
  const shift = (octaves: number): void => {
    octave = clamp(octave + octaves, 0, HIGHEST_OCTAVE);
    show();
  };
  const keys = Array.from({ length: OCTAVES * OCTAVE }, (_, position) => {
    const className = noteName(position).includes("s") ? "black" : "white";
    const key = element("button", { type: "button", className, tabIndex: -1 });
    key.onpointerdown = (event) => {
      press(position);
      drag(key, event, show, () => lift(position));
    };
    return key;
  });
  const positionOf = ({ code }: KeyboardEvent): number => [...LETTERS].findIndex((letter) => code === `Key${letter}`);
  addEventListener("keydown", (event) => {
    if (session.selection.tab !== "Instruments" || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey)
      return;
    const octaves = OCTAVE_KEYS[event.code];
    if (octaves) shift(octaves);
    else if (positionOf(event) >= 0) press(positionOf(event));
    else return;
    // A list would jump to the entry that starts with the letter.
    event.preventDefault();
  });
  addEventListener("keyup", (event) => lift(positionOf(event)));
  addEventListener("blur", () => [...down.keys()].forEach(lift));
  show();
  const piano = element("div", { className: "piano grow" }, ...keys);
  return row(
    button("◀ Z", () => shift(-1), "An octave down"),
    piano,
    button("X ▶", () => shift(1), "An octave up"),
  );
}
