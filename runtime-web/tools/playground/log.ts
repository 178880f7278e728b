import { element } from "../../dom.ts";

const MOST_LINES = 200;
const LONGEST_LINE = 2000;

/** The game's `console.log`. A game may log without end, so lines wait for the next frame, and only the last are kept. */
export class Log {
  readonly view = element("pre", { className: "log", role: "log", ariaLabel: "Console", tabIndex: 0 });
  private waiting: { line: string; tone: string }[] = [];

  add(line: string, tone = ""): void {
    if (this.waiting.length === 0) requestAnimationFrame(() => this.flush());
    if (this.waiting.length === MOST_LINES) this.waiting.shift();
    this.waiting.push({ line: line.slice(0, LONGEST_LINE), tone });
  }

  clear(): void {
    this.waiting = [];
    this.view.replaceChildren();
  }

  private flush(): void {
    const { view } = this;
    const atEnd = view.scrollHeight - view.scrollTop - view.clientHeight <= 1;
    view.append(...this.waiting.splice(0).map(({ line, tone }) => element("div", { className: tone }, line)));
    while (view.childElementCount > MOST_LINES) view.firstElementChild?.remove();
    if (atEnd) view.scrollTop = view.scrollHeight;
  }
}
