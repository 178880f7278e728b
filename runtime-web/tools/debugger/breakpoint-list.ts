import { element } from "../../dom.ts";
import { redraw } from "./redraw.ts";
import type { DebugSession } from "./session.ts";
import type { SavedBreakpoint } from "./store.ts";

export class BreakpointList {
  readonly element = element("ul", { className: "breakpoints scroll", ariaLabel: "Breakpoints", tabIndex: -1 });
  private drawn = "";

  constructor(
    private readonly session: DebugSession,
    private readonly reveal: (file: string, line: number) => void,
  ) {}

  draw(): void {
    const { breakpoints } = this.session.store.current;
    // Drawing the same rows again would throw away a condition that is being typed.
    const places = JSON.stringify(breakpoints.map(({ file, line }) => [file, line]));
    if (places === this.drawn) return;
    this.drawn = places;
    const hint = element("li", { className: "muted" }, "Click a line's number to add one.");
    redraw(this.element, ...(breakpoints.length > 0 ? breakpoints.map((each) => this.row(each)) : [hint]));
  }

  editCondition(breakpoint: SavedBreakpoint): void {
    const index = this.session.store.current.breakpoints.indexOf(breakpoint);
    this.element.querySelectorAll<HTMLInputElement>(".condition")[index].focus();
  }

  private row(breakpoint: SavedBreakpoint): HTMLElement {
    const { session } = this;
    const { file, line } = breakpoint;
    const place = `${file}:${line}`;
    const enabled = element("input", { type: "checkbox", checked: breakpoint.enabled, ariaLabel: `Enable ${place}` });
    const condition = element("input", {
      className: "condition",
      value: breakpoint.condition ?? "",
      placeholder: "condition",
      spellcheck: false,
      ariaLabel: `Condition of ${place}`,
    });
    enabled.onchange = condition.onchange = () => {
      // An input that is taken out of the page with the focus reports its change then.
      if (!session.store.at(file, line)) return;
      session.store.put({ file, line, enabled: enabled.checked, condition: condition.value.trim() });
      session.sync();
    };
    const remove = (): void => {
      session.store.remove(breakpoint);
      session.sync();
    };
    return element(
      "li",
      {},
      enabled,
      element("button", { className: "plain", title: place, onclick: () => this.reveal(file, line) }, place),
      condition,
      element("button", { className: "plain", ariaLabel: `Delete ${place}`, onclick: remove }, "×"),
    );
  }
}
