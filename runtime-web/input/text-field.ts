// Typing. Dead keys, input methods, paste and a phone's keyboard work only in an editable element, so an unseen one has
// the focus for as long as the game reads text. It is emptied as soon as it has any, and shows only while an input method
// is composing.
import { type InputEvent, MAX_TYPED_LENGTH } from "../../engine/devices/input/events.ts";
import { BACKSPACE, ENTER, type TextWish } from "../../engine/devices/input/typing.ts";
import { element } from "../dom.ts";

/** With smaller text, iOS zooms in on the field. At the top, a phone need not scroll to show it above its keyboard. */
export const TEXT_FIELD_STYLE = `
.typing {
  position: absolute; top: 8px; left: 50%; translate: -50%; width: min(16em, 80%); padding: .3em .6em; border: 0;
  border-radius: .4em; outline: 0; background: #161924; color: inherit; font: 16px system-ui, sans-serif; opacity: 0;
  pointer-events: none; user-select: text; -webkit-user-select: text;
}
.typing.composing { z-index: 1; opacity: 1; }`;

const EDITING_KEYS: Partial<Record<string, string>> = { Backspace: BACKSPACE, Enter: ENTER };
/** The `keyCode` of a key that an input method has taken. Safari gives the Enter that ends a composition no other mark. */
const INPUT_METHOD_KEY = 229;

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || (event.keyCode === INPUT_METHOD_KEY && event.key in EDITING_KEYS);
}

export class TextField {
  readonly element = element("input", {
    className: "typing",
    hidden: true,
    tabIndex: -1,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  wish: TextWish = "none";
  /** Whether the key that is repeating, if any, went down before text was wanted: it may be the one that asked for it. */
  private heldFromBefore = true;

  constructor(
    private readonly surface: HTMLElement,
    private readonly send: (event: InputEvent) => void,
    signal: AbortSignal,
  ) {
    const field = this.element;
    field.ariaLabel = "Text for the game";
    field.setAttribute("autocorrect", "off");
    field.addEventListener("input", (event) => (event as globalThis.InputEvent).isComposing || this.flush());
    field.addEventListener("compositionstart", () => field.classList.add("composing"));
    field.addEventListener("compositionend", () => this.flush());
    surface.addEventListener("focus", () => this.wish === "none" || field.focus({ preventScroll: true }), { signal });
    // iOS raises its keyboard only for a focus that a tap has led to.
    surface.addEventListener("click", () => this.wish === "keyboard" && this.focusAfresh(), { signal });
  }

  /** Call it every frame, with "none" while the menu is open. */
  update(wish: TextWish): void {
    const { element: field, surface } = this;
    if (wish === this.wish) return;
    const focused = surface.matches(":focus") || field.matches(":focus");
    this.wish = wish;
    this.heldFromBefore = true;
    if (wish !== "none") field.hidden = false;
    field.inputMode = wish === "keyboard" ? "text" : "none";
    if (focused) this.focusAfresh();
    field.hidden = wish === "none";
  }

  /** Takes Backspace and Enter, which do nothing in an empty field. Gives whether the key may go on to type in it. */
  keyDown(event: KeyboardEvent): boolean {
    if (event.target !== this.element) return false;
    this.heldFromBefore &&= event.repeat;
    if (this.heldFromBefore) return false;
    const text = EDITING_KEYS[event.key];
    if (text !== undefined) this.send({ type: "text", text });
    return text === undefined && !/^(Arrow|Page|Home|End)/.test(event.key);
  }

  /** A phone reads `inputMode` only as the focus arrives. */
  private focusAfresh(): void {
    this.surface.focus({ preventScroll: true });
    if (this.wish !== "none") this.element.focus({ preventScroll: true });
  }

  private flush(): void {
    const { element: field } = this;
    const text = field.value.slice(0, MAX_TYPED_LENGTH);
    field.classList.remove("composing");
    if (text === "") return;
    field.value = "";
    this.send({ type: "text", text });
  }
}
