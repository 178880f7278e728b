// How the piano roll looks: time runs to the right and pitch upward. The stylesheet turns beats and rows into pixels.

import type { Note } from "../../../../engine/cartridge/sound/bank.ts";
import { noteName, SEMITONE_COUNT, semitoneOf } from "../../../../engine/devices/sound/notes.ts";
import { DRUMS } from "../../../../engine/devices/sound/synth/drums.ts";
import { clamp } from "../../../../engine/math/clamp.ts";
import { element } from "../../../dom.ts";
import type { Cell } from "./notes.ts";

const HIGHEST = SEMITONE_COUNT - 1;

function place(box: HTMLElement, { beat, semitone }: Cell, duration: number): HTMLElement {
  const values = { beat, duration, row: HIGHEST - semitone };
  for (const [name, value] of Object.entries(values)) box.style.setProperty(`--${name}`, `${value}`);
  return box;
}

/** A loop that has been shortened keeps its later notes, which are neither heard nor shown. */
function boxes(notes: readonly Note[], beats: number, className: (note: Note) => string): HTMLElement[] {
  return notes.flatMap((note) => {
    if (note.note === null || note.beat >= beats) return [];
    const box = element("div", { className: className(note) }, note.note);
    box.style.setProperty("--volume", `${note.volume}`);
    return [
      place(box, { beat: note.beat, semitone: semitoneOf(note.note) }, Math.min(note.duration, beats - note.beat)),
    ];
  });
}

export class RollGrid {
  /** Takes the focus, and scrolls. */
  readonly view: HTMLElement;
  readonly field = element("div", { className: "field-of-notes" });
  private readonly notes = element("div");
  private readonly cursor = element("div", { className: "cursor" });
  private readonly head = element("div", { className: "head", hidden: true });
  private readonly labels: HTMLElement[];
  private beats = 1;

  constructor(className: string) {
    const names = Array.from({ length: SEMITONE_COUNT }, (_, row) => noteName(HIGHEST - row));
    this.labels = names.map((name) => element("div", { className: name.includes("s") ? "black" : "" }, name));
    this.field.append(this.notes, this.cursor, this.head);
    const properties = { className: `roll ${className}`, tabIndex: 0, role: "application", ariaLabel: "Piano roll" };
    this.view = element("div", properties, element("div", { className: "pitches" }, ...this.labels), this.field);
  }

  /** The beat is not rounded. */
  cellAt({ clientX, clientY }: MouseEvent): Cell {
    const { left, top, width, height } = this.field.getBoundingClientRect();
    const row = Math.floor(((clientY - top) / height) * SEMITONE_COUNT);
    return { beat: Math.max(((clientX - left) / width) * this.beats, 0), semitone: clamp(HIGHEST - row, 0, HIGHEST) };
  }

  showNotes(notes: readonly Note[], others: readonly Note[], selected: Note | undefined, beats: number): void {
    this.beats = beats;
    this.field.style.setProperty("--beats", `${beats}`);
    this.notes.replaceChildren(
      ...boxes(others, beats, () => "note other"),
      ...boxes(notes, beats, (note) => (note === selected ? "note selected" : "note")),
    );
  }

  /** A drum kit's rows are named for their drums. */
  nameRows(asDrums: boolean): void {
    if (this.view.classList.contains("drums") === asDrums) return;
    this.view.classList.toggle("drums", asDrums);
    for (const [row, label] of this.labels.entries()) {
      label.textContent = asDrums ? DRUMS[(HIGHEST - row) % DRUMS.length] : noteName(HIGHEST - row);
    }
  }

  showCursor(cell: Cell, step: number): void {
    place(this.cursor, cell, step);
    this.field.style.setProperty("--step", `${step}`);
  }

  showHead(beat: number | undefined): void {
    this.head.hidden = beat === undefined;
    if (beat !== undefined) this.head.style.setProperty("--beat", `${Math.min(beat, this.beats)}`);
  }

  revealCursor(): void {
    this.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  centreOn(semitone: number): void {
    const { view, field } = this;
    view.scrollTo(0, ((HIGHEST - semitone) / SEMITONE_COUNT) * field.offsetHeight - view.clientHeight / 2);
  }
}
