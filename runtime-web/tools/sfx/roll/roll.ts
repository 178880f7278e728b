// The piano roll of effects and of tracks. The selected note is whichever is under the cursor, so undo cannot leave
// a selection that points at nothing.

import { type Instrument, isSame, type Note } from "../../../../engine/cartridge/sound/bank.ts";
import { noteName, OCTAVE, SEMITONE_COUNT, semitoneOf } from "../../../../engine/devices/sound/notes.ts";
import { clamp } from "../../../../engine/math/clamp.ts";
import { element } from "../../../dom.ts";
import { type Binding, button, row, SHARE } from "../controls.ts";
import { ARROWS, drag } from "../drag.ts";
import type { Selection } from "../session.ts";
import { type Desk, oneNote } from "../view.ts";
import { RollGrid } from "./grid.ts";
import { type Cell, changedCell, noteAt, withNote } from "./notes.ts";

/** What a roll edits. */
export interface Score {
  kind: "effect" | "track";
  notes(): Note[];
  setNotes(notes: Note[]): void;
  /** Shown faintly behind. */
  others(): Note[];
  instrument(): Instrument | null | undefined;
  /** The roll's length, and the grid's step, in beats. */
  beats(): number;
  step(): number;
  tempo(): number;
}

const MIDDLE = semitoneOf("C5");
const PREVIEW_SECONDS = 0.15;
/** A press on this much of a step at a note's end changes its length. */
const GRIP = 0.35;
const PAGES: Record<string, [number, number] | undefined> = { PageUp: [0, OCTAVE], PageDown: [0, -OCTAVE] };
const HINT =
  "Click or Enter adds · drag or Alt+arrows moves · its end or Shift+←→ resizes · right click or Delete removes";

export class Roll {
  readonly view: HTMLElement;
  private readonly grid: RollGrid;
  private readonly where = element("span", { className: "where", role: "status" });
  private cursor: Cell = { beat: 0, semitone: MIDDLE };
  private shown?: { selection: Selection; notes: Note[] };

  constructor(
    private readonly desk: Desk,
    private readonly score: Score,
  ) {
    const grid = new RollGrid(score.kind);
    this.grid = grid;
    grid.field.onpointerdown = (event) => this.press(event);
    grid.field.oncontextmenu = (event) => event.preventDefault();
    grid.view.onkeydown = (event) => this.key(event);
    // Ahead of the controls, which read the cursor that this may move.
    desk.session.watch(() => this.show());
    const volume: Binding<number> = {
      get: () => this.selected()?.volume,
      set: (value) => score.setNotes(this.changeSelected((note) => [{ ...note, volume: value }])),
    };
    const remove = button("Remove", () => this.remove(), "Delete");
    desk.session.watch(() => {
      remove.disabled = !this.selected();
    });
    const tools = row(
      this.where,
      desk.controls.slider("Note volume", SHARE, volume),
      remove,
      element("span", { className: "muted hint" }, HINT),
    );
    this.view = element("div", { className: "column grow" }, grid.view, tools);
    this.followPlaying();
  }

  /** Brings all of the notes into view, as when they have been replaced. */
  showAfresh(): void {
    this.shown = undefined;
    this.desk.session.refresh();
  }

  private selected(): Note | undefined {
    return noteAt(this.score.notes(), this.cursor);
  }

  private changeSelected(change: (note: Note) => Note[]): Note[] {
    const notes = this.score.notes();
    const selected = noteAt(notes, this.cursor);
    return notes.flatMap((note) => (note === selected ? change(note) : [note]));
  }

  private show(): void {
    const { grid, score } = this;
    const { selection } = this.desk.session;
    const notes = score.notes();
    const { shown } = this;
    if (!shown || !isSame(shown.selection, selection)) this.showAll(notes);
    else if (shown.selection !== selection) this.showChange(shown.notes, notes);
    this.shown = { selection, notes };
    const selected = noteAt(notes, this.cursor);
    grid.showNotes(notes, score.others(), selected, score.beats());
    grid.nameRows(score.instrument()?.wave === "DRUM");
    grid.showCursor(this.cursor, score.step());
    const length = selected ? `, lasts ${selected.duration}` : "";
    this.where.textContent = `${noteName(this.cursor.semitone)}, beat ${this.cursor.beat}${length}`;
  }

  private showAll(notes: Note[]): void {
    const pitches = notes.flatMap(({ note }) => (note ? [semitoneOf(note)] : []));
    const middle = pitches.length > 0 ? (Math.min(...pitches) + Math.max(...pitches)) >> 1 : MIDDLE;
    this.cursor = { beat: 0, semitone: pitches[0] ?? middle };
    requestAnimationFrame(() => this.grid.centreOn(middle));
  }

  /** After an undo, say. The roll scrolls only if the change is out of sight. */
  private showChange(before: Note[], after: Note[]): void {
    const cell = changedCell(before, after);
    if (!cell) return;
    this.cursor = cell;
    requestAnimationFrame(() => this.grid.revealCursor());
  }

  private followPlaying(): void {
    const seconds = this.desk.transport.position;
    this.grid.showHead(seconds === undefined ? undefined : (seconds * this.score.tempo()) / 60);
    requestAnimationFrame(() => this.followPlaying());
  }

  private snapped({ beat, semitone }: Cell): Cell {
    const step = this.score.step();
    const within = clamp(Math.floor(beat / step) * step, 0, this.score.beats() - step);
    return { beat: within, semitone: clamp(semitone, 0, SEMITONE_COUNT - 1) };
  }

  /** Puts a note at `cell` in the stead of `old`, which is one of `notes`, and the cursor on it. */
  private put(notes: Note[], old: Note | undefined, cell: Cell, duration: number, gesture?: object): void {
    const { score } = this;
    const { session, transport, notice } = this.desk;
    const instrument = score.instrument();
    const newlyHeard = cell.semitone !== this.cursor.semitone || !this.selected();
    if (instrument && newlyHeard) transport.preview(oneNote(instrument, cell.semitone, PREVIEW_SECONDS));
    const fitted = clamp(duration, Math.min(score.step(), old?.duration ?? score.step()), score.beats() - cell.beat);
    const placed = {
      ...old,
      note: noteName(cell.semitone),
      beat: cell.beat,
      duration: fitted,
      volume: old?.volume ?? 1,
    };
    this.cursor = cell;
    const refusal = session.edit(() => score.setNotes(withNote(notes, old, placed, score.kind === "track")), gesture);
    if (refusal) notice.warn(refusal);
  }

  private remove(): void {
    if (this.selected()) this.desk.session.edit(() => this.score.setNotes(this.changeSelected(() => [])));
  }

  private press(press: PointerEvent): void {
    const { grid, score } = this;
    const { session } = this.desk;
    const step = score.step();
    const pressed = grid.cellAt(press);
    // Each move starts from the notes as they are now, so a note that the drag only passes over is not lost.
    const notes = score.notes();
    const old = noteAt(notes, pressed);
    const start = old ? { ...pressed, beat: old.beat } : this.snapped(pressed);
    this.cursor = start;
    if (press.button !== 0) {
      this.remove();
      return;
    }
    if (old) session.refresh();
    else this.put(notes, old, start, step, press);
    const moving = old && old.beat + old.duration - pressed.beat > GRIP * Math.min(step, old.duration);
    const follow = (event: PointerEvent): void => {
      const { beat, semitone } = grid.cellAt(event);
      const slid = Math.round((beat - pressed.beat) / step) * step;
      if (moving) {
        const cell = { beat: clamp(old.beat + slid, 0, score.beats() - step), semitone };
        this.put(notes, old, cell, old.duration, press);
      } else {
        this.put(notes, old, start, old ? old.duration + slid : Math.ceil((beat - start.beat) / step) * step, press);
      }
    };
    drag(grid.field, press, follow, () => session.endGesture());
  }

  private key(event: KeyboardEvent): void {
    const { cursor, score } = this;
    const notes = score.notes();
    const old = noteAt(notes, cursor);
    const arrow = ARROWS[event.key] ?? PAGES[event.key];
    if (arrow) this.steer(event, notes, old, arrow);
    else if (event.key === "Enter" && !old) this.put(notes, old, cursor, score.step());
    else if (["Enter", "Delete", "Backspace"].includes(event.key)) this.remove();
    else return;
    event.preventDefault();
    this.grid.revealCursor();
  }

  private steer(event: KeyboardEvent, notes: Note[], old: Note | undefined, [right, up]: [number, number]): void {
    const beats = right * this.score.step();
    const from = old && (event.shiftKey || event.altKey) ? { ...this.cursor, beat: old.beat } : this.cursor;
    const next = this.snapped({ beat: from.beat + beats, semitone: from.semitone + up });
    if (old && event.shiftKey) this.put(notes, old, from, old.duration + beats);
    else if (old && event.altKey) this.put(notes, old, next, old.duration);
    else {
      this.cursor = next;
      this.desk.session.refresh();
    }
  }
}
