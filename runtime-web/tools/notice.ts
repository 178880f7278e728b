import { element } from "../dom.ts";

/** A strip that says what has happened, until it is dismissed. */
export class Notice {
  readonly view = element("div", { className: "bar notice", role: "alert", hidden: true });

  tell(sentence: string, ...extras: HTMLElement[]): void {
    this.show(element("span", { className: "grow" }, sentence), ...extras);
  }

  /** `choices` become buttons, by their labels. */
  warn(sentence: string, choices: Record<string, () => void> = {}): void {
    const buttons = Object.entries(choices).map(([label, onclick]) => element("button", { onclick }, label));
    this.show(element("span", { className: "grow bad" }, sentence), ...buttons);
  }

  clear(): void {
    this.view.hidden = true;
  }

  private show(...parts: HTMLElement[]): void {
    this.view.replaceChildren(...parts, element("button", { onclick: () => this.clear() }, "Dismiss"));
    this.view.hidden = false;
  }
}
