import { element } from "../dom.ts";

const NOTICE_MS = 5000;

export interface Action {
  label: string;
  /** Such as "F2" or "Ctrl+S". */
  shortcut: string;
  run(): void;
}

function shortcutOf({ key, code, ctrlKey, altKey, shiftKey }: KeyboardEvent): string {
  // On a layout without Latin letters, shortcuts go by position, as the browser's own do.
  const name = /^[ -~]+$/.test(key) ? key : code.replace("Key", "");
  const held = [ctrlKey && "Ctrl+", altKey && "Alt+", shiftKey && "Shift+"].filter(Boolean).join("");
  return held + (name.length === 1 ? name.toUpperCase() : name);
}

/** The strip under the game: its name, the latest notice, and a button for each shortcut. */
export class Toolbar {
  readonly title = element("h1");
  readonly offline = element("span", { className: "bad", hidden: true }, "Waiting for mote run…");
  private readonly notice = element("span", { className: "notice grow", role: "status" });
  readonly element = element("footer", { className: "bar" }, this.title, this.offline, this.notice);
  private noticeTimer?: ReturnType<typeof setTimeout>;

  add({ label, shortcut, run }: Action): HTMLButtonElement {
    const button = element("button", { onclick: run }, `${label} `, element("kbd", {}, shortcut));
    // A click leaves the keyboard with the game.
    button.onmousedown = (event) => event.preventDefault();
    const pressed = (event: KeyboardEvent): void => {
      if (shortcutOf(event) !== shortcut) return;
      event.preventDefault();
      if (!event.repeat) run();
    };
    addEventListener("keydown", pressed, { capture: true });
    this.element.append(button);
    return button;
  }

  say(text: string, tone: "good" | "bad" | "muted" = "muted"): void {
    this.notice.replaceChildren(element("span", { className: tone, title: text }, text));
    clearTimeout(this.noticeTimer);
    this.noticeTimer = setTimeout(() => this.notice.replaceChildren(), NOTICE_MS);
  }
}
