// The pause menu as a widget: a stack of pages of rows, worked by keys, gamepad, mouse or finger. What the rows are
// is in pages.ts, and other modules add theirs with `extend`. It knows nothing of the console.

import type { PadButton } from "../../engine/devices/input/events.ts";
import { clamp } from "../../engine/math/clamp.ts";
import { element } from "../dom.ts";
import type { Seat } from "../input/gamepad/gamepads.ts";
import { jobOf } from "../input/gamepad/layouts.ts";
import { physicalKey } from "../input/key-numbers.ts";
import { onTap } from "../input/tap.ts";
import type { GamepadInput } from "../settings/settings.ts";

export interface Row {
  label: string;
  value?: string;
  /** Makes the row a slider, from 0 to 1. */
  level?: number;
  press?(): void;
  /** Left is -1 and right is 1. */
  adjust?(step: number): void;
  setLevel?(level: number): void;
}

export interface Page {
  title: string;
  rows: Row[];
  /** Shown between the title and the rows, such as a QR code. */
  content?: Node;
  note?: string;
  /** Leaves the screen around it open to touches. */
  seeThrough?: boolean;
  /** Takes the player's next key, and the page then closes, unless it gives a reason to refuse that key. */
  onKey?(code: string): string | undefined;
  /** The same for a gamepad. False ignores the press. */
  onGamepad?(seat: Seat, input: GamepadInput): boolean;
}

const SLIDER_NOTCHES = 10;
/** The selected row, and enough of the next to show that there is one. */
const ROWS_KEPT_IN_VIEW = 1.5;
const KEY_COMMANDS: Record<string, PadButton> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Enter: "south",
  Space: "south",
  Backspace: "east",
  Escape: "east",
};
const STICK_COMMANDS: Record<GamepadInput, PadButton> = { "a1-": "up", "a1+": "down", "a0-": "left", "a0+": "right" };

export class Menu {
  readonly element = element("div", { className: "menu", hidden: true, role: "dialog" });
  private readonly stack: { make: () => Page; selected: number; refusal?: string }[] = [];
  private readonly extensions = new Set<() => Row | Row[] | undefined>();
  private rows: HTMLElement[] = [];
  private sliding = false;
  page?: Page;
  /** Gives a text in the player's language, if the game has it. */
  translate: (text: string) => string | undefined = () => undefined;

  /** `changed` is told whenever another page, or none, is shown. */
  constructor(
    private readonly home: HTMLElement,
    private readonly changed: () => void,
  ) {}

  get open(): boolean {
    return this.stack.length > 0;
  }

  /**
   * Adds rows to the first page, until the result is called: `menu.extend(() => linkRow(menu, "Saves", savesPage))`.
   * `make` is asked each time that the page is shown, and may give nothing.
   */
  extend(make: () => Row | Row[] | undefined): () => void {
    this.extensions.add(make);
    return () => this.extensions.delete(make);
  }

  addedRows(): Row[] {
    return [...this.extensions].flatMap((make) => make() ?? []);
  }

  /** Translates a text, and puts `value` in place of its `%s`. A page's texts are translated without this. */
  say(text: string, value?: string): string {
    const translated = this.translate(text) ?? text;
    return value === undefined ? translated : translated.replace("%s", () => this.say(value));
  }

  /** `make` is called again whenever the page may have changed. */
  push(make: () => Page): void {
    this.stack.push({ make, selected: 0 });
    this.refresh();
    this.changed();
  }

  back(pages = 1): void {
    if (!this.open) return;
    this.stack.splice(-pages);
    this.refresh();
    this.changed();
  }

  close(): void {
    this.back(this.stack.length);
  }

  refresh(): void {
    // Replacing a slider would end the drag.
    if (this.sliding) return;
    const focused = this.home.matches(":focus-within");
    const scrolled = this.element.firstElementChild?.scrollTop ?? 0;
    // Removing the focused row would hand the keyboard to the host page.
    if (focused) this.home.focus({ preventScroll: true });
    const top = this.stack.at(-1);
    this.page = top?.make();
    this.element.hidden = !top;
    if (!top || !this.page) {
      this.element.replaceChildren();
      return;
    }
    const { rows, content, seeThrough } = this.page;
    const [title, note] = [this.say(this.page.title), top.refusal ?? this.page.note];
    this.rows = rows.map((row, index) => this.render(row, index));
    const panel = element("div", { className: "panel" }, element("h1", {}, title), content ?? "", ...this.rows);
    if (note) panel.append(element("p", { role: top.refusal ? "alert" : null }, this.say(note)));
    this.element.ariaLabel = title;
    this.element.classList.toggle("see-through", seeThrough === true);
    this.element.replaceChildren(panel);
    panel.scrollTop = scrolled;
    this.select(Math.min(top.selected, rows.length - 1), focused);
  }

  /** Brings only the note up to date: replacing the rows between a press and its release would lose the click. */
  refreshNote(): void {
    const top = this.stack.at(-1);
    const shown = this.element.querySelector(".panel > p");
    if (shown && top && !top.refusal) shown.textContent = this.say(top.make().note ?? "");
  }

  key(event: KeyboardEvent): void {
    const code = physicalKey(event);
    const { onKey } = this.page ?? {};
    const command = KEY_COMMANDS[code] as PadButton | undefined;
    if (event.metaKey || !(command || onKey)) return;
    event.preventDefault();
    if (event.repeat && (onKey || command === "south" || command === "east")) return;
    if (onKey && code !== "Escape") this.answer(onKey(code));
    else if (command) this.command(command);
  }

  gamepad(seat: Seat, input: GamepadInput): void {
    const { onGamepad } = this.page ?? {};
    const named = jobOf(seat.menuLayout, input);
    if (onGamepad?.(seat, input)) this.back();
    else if (named === "menu" || named === "start") this.back(onGamepad ? 1 : this.stack.length);
    else this.command(named ?? STICK_COMMANDS[input]);
  }

  /** Works the menu with a pad's button: the directions move, south chooses and east goes back. */
  command(button: PadButton | undefined): void {
    const top = this.stack.at(-1);
    const row = top && this.page?.rows[top.selected];
    if (!top || !row) return;
    const step = button === "up" || button === "left" ? -1 : 1;
    if (button === "up" || button === "down") this.select((top.selected + step + this.rows.length) % this.rows.length);
    else if (button === "south") row.press?.();
    else if (button === "east") this.back();
    else if (button === "left" || button === "right") {
      row.adjust?.(step);
      const notches = Math.round((row.level ?? 0) * SLIDER_NOTCHES) + step;
      row.setLevel?.(clamp(notches / SLIDER_NOTCHES, 0, 1));
    }
  }

  private answer(refusal: string | undefined): void {
    const top = this.stack.at(-1);
    if (top && refusal !== undefined) {
      top.refusal = refusal;
      this.refresh();
    } else this.back();
  }

  private select(index: number, focus = true): void {
    this.mark(index);
    const row = this.rows[index];
    const panel = row.parentElement as HTMLElement;
    // `scrollIntoView` would scroll the host page too.
    const least = row.offsetTop + row.offsetHeight * ROWS_KEPT_IN_VIEW - panel.clientHeight;
    const most = index === 0 ? 0 : row.offsetTop;
    panel.scrollTop = clamp(panel.scrollTop, least, most);
    if (focus) (row.querySelector("input") ?? row).focus({ preventScroll: true });
  }

  private render({ label, value, level, press, adjust, setLevel }: Row, index: number): HTMLElement {
    const caption = element("span", {}, this.say(label));
    const row = setLevel
      ? element("label", { className: "row" }, caption, this.slider(level ?? 0, setLevel))
      : element("button", { className: "row" }, caption);
    if (press) onTap(row, press);
    if (value !== undefined) row.append(element("b", { className: adjust ? "choice" : "binding" }, this.say(value)));
    row.addEventListener("focusin", () => this.mark(index));
    row.addEventListener("pointermove", () => this.mark(index));
    return row;
  }

  /** Selects a row that is already in view. */
  private mark(index: number): void {
    const top = this.stack.at(-1);
    if (top) top.selected = index;
    for (const row of this.rows) row.classList.toggle("selected", row === this.rows[index]);
  }

  private slider(level: number, setLevel: (level: number) => void): HTMLInputElement {
    const slider = element("input", { type: "range", max: "1", step: "0.05", value: String(level) });
    slider.oninput = (): void => {
      this.sliding = true;
      setLevel(slider.valueAsNumber);
      this.sliding = false;
      this.page = this.stack.at(-1)?.make();
    };
    return slider;
  }
}
