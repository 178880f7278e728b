import { element } from "../dom.ts";

/** Covers the pad while it has no seat: says why, and takes a code. */
export class JoiningPanel {
  private readonly sentence = element("p", { role: "alert" });
  private readonly field = element("input", {
    ariaLabel: "Code",
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: false,
  });
  private readonly button = element("button", {}, "Join");
  readonly element = element("form", { className: "joining" }, this.sentence, this.field, this.button);

  constructor(typed: string, join: (typed: string) => void) {
    this.field.value = typed;
    this.element.onsubmit = (event) => {
      event.preventDefault();
      join(this.field.value);
    };
  }

  show(sentence: string, { asking = true } = {}): void {
    this.sentence.textContent = sentence;
    this.element.hidden = false;
    this.field.hidden = this.button.hidden = !asking;
  }

  hide(): void {
    this.element.hidden = true;
  }
}
