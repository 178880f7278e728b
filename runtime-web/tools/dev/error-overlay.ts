import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import type { ErrorReport } from "../../../engine/lua/errors.ts";
import { fromLuaString } from "../../../engine/lua/strings.ts";
import { element } from "../../dom.ts";

const LINES_AROUND = 2;
/** A generated file may be one enormous line, and a message may be any string. */
const LONGEST_TEXT = 2000;

function excerpt(source: string, line: number): HTMLElement {
  const first = Math.max(1, line - LINES_AROUND);
  const lines = source.split("\n").slice(first - 1, line + LINES_AROUND);
  const rows = lines.map((text, index) =>
    element(
      first + index === line ? "mark" : "div",
      {},
      element("span", { className: "muted" }, String(first + index)),
      fromLuaString(text.slice(0, LONGEST_TEXT)),
    ),
  );
  return element("pre", { className: "excerpt" }, ...rows);
}

/** Shows an error over the game. All that comes from the game goes in as text. */
export class ErrorOverlay {
  readonly element = element("section", { className: "error-overlay panel column", role: "alert", hidden: true });

  /** `hidden` is called when the author hides it, which takes away the button that has the focus. */
  constructor(private readonly hidden: () => void) {}

  show({ file, line, message, traceback }: ErrorReport, cartridge?: Cartridge, hint?: string): void {
    const source = file === undefined ? undefined : cartridge?.sources.get(file);
    const place = file === undefined ? [] : [element("code", { className: "bad" }, `${file}:${line}:`), " "];
    const hide = element("button", { onclick: () => this.hide() }, "Hide");
    this.element.replaceChildren(
      element("header", {}, element("h2", { className: "grow" }, ...place, message.slice(0, LONGEST_TEXT)), hide),
      ...(hint ? [element("span", {}, hint)] : []),
      ...(source && line ? [excerpt(source, line)] : []),
      ...(traceback.length > 0 ? [element("pre", { className: "muted" }, traceback.join("\n"))] : []),
    );
    this.element.hidden = false;
  }

  clear(): void {
    this.element.hidden = true;
    this.element.replaceChildren();
  }

  private hide(): void {
    this.clear();
    this.hidden();
  }
}
