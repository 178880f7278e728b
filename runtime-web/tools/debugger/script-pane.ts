// The chosen script, and the ways to set a breakpoint in it.

import type { DebugFrame } from "../../../engine/lua/debug/frames.ts";
import { fromLuaString } from "../../../engine/lua/strings.ts";
import { element } from "../../dom.ts";
import { actionButton } from "../dev/actions.ts";
import { loadSourceView } from "./load-source-view.ts";
import type { DebugSession } from "./session.ts";
import type { SourceView } from "./source-view.ts";
import type { SavedBreakpoint } from "./store.ts";

export class ScriptPane {
  readonly code = element("div", { className: "code" });
  readonly files = element("select", { ariaLabel: "File" });
  readonly controls: HTMLElement[];
  private view?: SourceView;
  private loading?: Promise<void>;
  private file = "";
  private frame?: DebugFrame;
  private lineToReveal?: number;

  constructor(
    private readonly session: DebugSession,
    private readonly editCondition: (breakpoint: SavedBreakpoint) => void,
  ) {
    this.files.onchange = () => this.reveal(this.files.value, 1);
    const atCursor = (act: (line: number) => void) => (): void => this.view && act(this.view.cursorLine);
    this.controls = [
      actionButton({ label: "Breakpoint", shortcut: "F9", run: atCursor(this.toggle) }),
      actionButton({ label: "Condition", shortcut: "Shift+F9", run: atCursor(this.addCondition) }),
    ];
  }

  /** Fetches the code view, the first time. */
  load(): Promise<void> {
    this.loading ??= loadSourceView().then(
      (view) => {
        this.view = Object.assign(view, { onToggle: this.toggle, onCondition: this.addCondition });
        this.code.replaceChildren(view);
        this.draw();
      },
      ({ message }: Error) => {
        this.loading = undefined;
        this.code.replaceChildren(element("p", { className: "bad" }, message));
      },
    );
    return this.loading;
  }

  focus(): void {
    this.view?.focus();
  }

  /** Marks the line of a paused call, and goes there. */
  mark(frame: DebugFrame | undefined): void {
    this.frame = frame;
    if (frame && this.session.sources.has(frame.file)) this.reveal(frame.file, frame.line);
    else this.draw();
  }

  reveal(file: string, line: number): void {
    this.file = file;
    this.lineToReveal = line;
    this.draw();
  }

  draw(): void {
    const { sources, store, game } = this.session;
    const paths = [...sources.keys()].sort();
    if (!sources.has(this.file)) this.file = game.script ?? game.cartridge.manifest.scripts[0] ?? "";
    const { file, frame, files, view } = this;
    if (String(paths) !== String([...files.options].map(({ value }) => value)))
      files.replaceChildren(...paths.map((path) => new Option(path, path)));
    files.value = file;
    if (!view) return;
    view.show(fromLuaString(sources.get(file) ?? ""), {
      breakpoints: store.current.breakpoints
        .filter((each) => each.file === file)
        .map((each) => ({ ...each, hasCode: this.session.hasCode(each) })),
      pausedLine: frame?.file === file ? frame.line : undefined,
    });
    if (this.lineToReveal !== undefined) view.reveal(this.lineToReveal);
    this.lineToReveal = undefined;
  }

  /** The breakpoint that a line has, or the one that it would be given. */
  private breakpointFor(line: number): SavedBreakpoint {
    const { file } = this;
    const { store } = this.session;
    const reached = store.at(file, line) ? line : this.session.linesOf(file).nearest(line);
    return store.at(file, reached) ?? { file, line: reached, enabled: true };
  }

  private readonly toggle = (line: number): void => {
    const { store } = this.session;
    const breakpoint = this.breakpointFor(line);
    if (store.at(breakpoint.file, breakpoint.line)) store.remove(breakpoint);
    else store.put(breakpoint);
    this.session.sync();
  };

  private readonly addCondition = (line: number): void => {
    const breakpoint = this.breakpointFor(line);
    this.session.store.put(breakpoint);
    this.session.sync();
    this.editCondition(breakpoint);
  };
}
