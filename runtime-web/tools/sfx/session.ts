// The bank being edited, with its history. Controls are made once and read it through `watch`, so a change never
// rebuilds the page and the focus stays where it is.
import type { Bank } from "../../../engine/cartridge/sound/bank.ts";
import { limitsBroken } from "./limits.ts";

const UNDO_STEPS = 200;

export const TABS = ["Effects", "Instruments", "Music"] as const;

export interface Selection {
  tab: (typeof TABS)[number];
  effect: number;
  instrument: number;
  sequence: number;
  track: number;
}

interface Snapshot {
  text: string;
  /** Undo shows what it changes. */
  selection: Selection;
}

export class Session {
  selection: Selection = { tab: "Effects", effect: 0, instrument: 0, sequence: 0, track: 0 };
  /** The bank as JSON. */
  text: string;
  private readonly past: Snapshot[] = [];
  private readonly future: Snapshot[] = [];
  private readonly watchers: (() => void)[] = [];
  private gesture?: object;

  constructor(public bank: Bank) {
    this.text = JSON.stringify(bank);
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** `show` is called at each `refresh`, which every change ends with. */
  watch(show: () => void): void {
    this.watchers.push(show);
  }

  refresh(): void {
    for (const show of this.watchers) show();
  }

  select(change: Partial<Selection>): void {
    this.selection = { ...this.selection, ...change };
    this.endGesture();
    this.refresh();
  }

  /**
   * Changes in a row with the same `gesture`, such as those of one drag, are one step of undo. A change that breaks a
   * limit is taken back with the rest of its gesture, and the reason is given.
   */
  edit(change: (bank: Bank) => unknown, gesture?: object): string | undefined {
    const before = this.snapshot();
    // A file may be opened with an entry that is past a limit already, and has to stay editable.
    const known = limitsBroken(this.bank).length;
    change(this.bank);
    const broken = limitsBroken(this.bank);
    if (broken.length > known) {
      this.restore(gesture && gesture === this.gesture ? (this.past.pop() ?? before) : before);
      this.endGesture();
      this.refresh();
      return broken[0];
    }
    this.text = JSON.stringify(this.bank);
    if (this.text !== before.text) {
      if (!gesture || gesture !== this.gesture) this.past.push(before);
      if (this.past.length > UNDO_STEPS) this.past.shift();
      this.future.length = 0;
      this.gesture = gesture;
    }
    this.refresh();
    return undefined;
  }

  endGesture(): void {
    this.gesture = undefined;
  }

  /** Takes another bank, as a step that can be undone. */
  replace(bank: Bank): void {
    this.edit(() => {
      this.bank = bank;
    });
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: Snapshot[], to: Snapshot[]): void {
    const snapshot = from.pop();
    if (!snapshot) return;
    to.push({ text: this.text, selection: snapshot.selection });
    // First as it stands, so that a piano roll can tell which of its notes the step changes.
    this.select(snapshot.selection);
    this.restore(snapshot);
    this.select(snapshot.selection);
  }

  private restore({ text }: Snapshot): void {
    this.text = text;
    this.bank = JSON.parse(text);
  }

  private snapshot(): Snapshot {
    return { text: this.text, selection: this.selection };
  }
}
