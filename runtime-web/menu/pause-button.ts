// The way into the pause menu for a finger or a mouse. On a touch screen it is always there. Elsewhere it names the key
// too, and shows for a moment: when the mouse moves, at the first key, and at the start if it fits beside the picture.
import { element } from "../dom.ts";
import { onTap } from "../input/tap.ts";

const SHOWN_MS = 3000;

export interface PauseButtonState {
  /** Whether the menu can be opened now. */
  available: boolean;
  touching: boolean;
  /** The words beside it, where there is a keyboard. */
  hint: string;
}

export class PauseButton {
  readonly element = element("button", { className: "pause", tabIndex: -1, hidden: true });
  private readonly words = element("span");
  private timer?: ReturnType<typeof setTimeout>;
  private started = false;

  constructor(
    surface: HTMLElement,
    private readonly picture: HTMLElement,
    open: () => void,
    signal: AbortSignal,
  ) {
    this.element.ariaLabel = "Pause";
    this.element.append(this.words);
    onTap(this.element, open);
    surface.addEventListener("pointermove", ({ pointerType }) => pointerType === "touch" || this.flash(), { signal });
    surface.addEventListener("keydown", () => this.flash(), { once: true, signal });
  }

  /** Call it every frame: it touches the page only when something changes. */
  update({ available, touching, hint }: PauseButtonState): void {
    const { element: button, words } = this;
    if (button.hidden === available) button.hidden = !available;
    if (words.textContent !== hint) words.textContent = hint;
    button.classList.toggle("for-fingers", touching);
  }

  /** The picture has been placed. */
  start(): void {
    if (this.started) return;
    this.started = true;
    const [button, picture] = [this.element.getBoundingClientRect(), this.picture.getBoundingClientRect()];
    if (button.left >= picture.right || button.bottom <= picture.top) this.flash();
  }

  private flash(): void {
    this.element.classList.add("shown");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.element.classList.remove("shown"), SHOWN_MS);
  }
}
