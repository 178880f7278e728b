import { conditionFault } from "../../../engine/lua/debug/condition.ts";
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
    const places = JSON.stringify(breakpoints.map((each) => [each.file, each.line, this.session.hasCode(each)]));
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
    const fault = element("span", { className: "fault bad", role: "status" });
    const showFault = (): void => {
      const noCode = session.hasCode(breakpoint) ? "" : "this line has no code, so the game never stops here";
      fault.textContent = conditionFault(session.game.lua, condition.value) ?? noCode;
    };
    showFault();
    // At each key, since F8 and F10 work while the focus stays in the field.
    enabled.onchange = condition.oninput = () => {
      session.store.put({ file, line, enabled: enabled.checked, condition: condition.value.trim() });
      session.sync();
      showFault();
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
      fault,
    );
  }
}
