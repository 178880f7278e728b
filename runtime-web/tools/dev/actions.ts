import { element } from "../../dom.ts";

export interface Action {
  label: string;
  /** Such as "F2" or "Ctrl+S". */
  shortcut: string;
  /** Whether holding the key down runs it again and again. */
  repeats?: boolean;
  run(): void;
}

function shortcutOf({ key, code, ctrlKey, altKey, shiftKey }: KeyboardEvent): string {
  // On a layout without Latin letters, shortcuts go by position, as the browser's own do.
  const name = /^[ -~]+$/.test(key) ? key : code.replace("Key", "");
  const held = [ctrlKey && "Ctrl+", altKey && "Alt+", shiftKey && "Shift+"].filter(Boolean).join("");
  return held + (name.length === 1 ? name.toUpperCase() : name);
}

/** A button whose shortcut works wherever the focus is, for as long as the button is in the page. */
export function actionButton({ label, shortcut, repeats, run }: Action): HTMLButtonElement {
  const button = element(
    "button",
    { onclick: run, title: shortcut },
    `${label} `,
    element("kbd", {}, shortcut.replace("Shift+", "⇧")),
  );
  button.ariaKeyShortcuts = shortcut.replace("Ctrl", "Control");
  // A click leaves the keyboard with the game.
  button.onmousedown = (event) => event.preventDefault();
  const pressed = (event: KeyboardEvent): void => {
    if (!button.isConnected || shortcutOf(event) !== shortcut) return;
    event.preventDefault();
    event.stopPropagation();
    if (repeats || !event.repeat) button.click();
  };
  addEventListener("keydown", pressed, { capture: true });
  return button;
}

export function relabel(button: HTMLButtonElement, label: string): void {
  (button.firstChild as Text).data = `${label} `;
}
