import { element } from "../../dom.ts";
import { button } from "./controls.ts";

/** A strip that says what has happened, until it is dismissed. */
export class Notice {
  readonly view = element("div", { className: "bar notice", role: "alert", hidden: true });

  tell(sentence: string): void {
    this.show(element("span", { className: "grow" }, sentence));
  }

  /** `choices` become buttons, by their labels. */
  warn(sentence: string, choices: Record<string, () => void> = {}): void {
    const buttons = Object.entries(choices).map(([label, choose]) => button(label, choose));
    this.show(element("span", { className: "grow bad" }, sentence), ...buttons);
  }

  clear(): void {
    this.view.hidden = true;
  }

  private show(...parts: HTMLElement[]): void {
    this.view.replaceChildren(
      ...parts,
      button("Dismiss", () => this.clear()),
    );
    this.view.hidden = false;
  }
}
