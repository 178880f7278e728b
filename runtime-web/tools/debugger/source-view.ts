// A script, read-only, with its breakpoints and the paused line. It is a bundle of its own (entries/debugger-source.ts),
// so that the page of `mote run` loads CodeMirror only when the debugger opens.

import { standardKeymap } from "@codemirror/commands";
import { Compartment, EditorState, type Extension, RangeSet } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  GutterMarker,
  gutterLineClass,
  highlightActiveLine,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { clamp } from "../../../engine/math/clamp.ts";
import { createCodeEditor } from "../code-editor.ts";
import type { SavedBreakpoint } from "./store.ts";

export interface SourceMarks {
  breakpoints: readonly SavedBreakpoint[];
  pausedLine?: number;
}

class BreakpointMarker extends GutterMarker {
  constructor({ enabled, condition }: SavedBreakpoint) {
    super();
    this.elementClass = `breakpoint${enabled ? "" : " disabled"}${condition ? " conditional" : ""}`;
  }
}

export class SourceView extends HTMLElement {
  onToggle = (_line: number): void => {};
  onCondition = (_line: number): void => {};
  private readonly marks = new Compartment();
  private view?: EditorView;
  private text = "";

  get cursorLine(): number {
    const { doc, selection } = this.editor.state;
    return doc.lineAt(selection.main.head).number;
  }

  show(text: string, marks: SourceMarks): void {
    const { editor } = this;
    if (text !== this.text) {
      const [line, { scrollTop }] = [this.cursorLine, editor.scrollDOM];
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: text } });
      editor.dispatch({ selection: { anchor: this.startOf(line) } });
      editor.scrollDOM.scrollTop = scrollTop;
      this.text = text;
    }
    editor.dispatch({ effects: this.marks.reconfigure(this.decorate(marks)) });
  }

  /** Puts the cursor on a line, and scrolls to it unless it is well in sight. */
  reveal(line: number): void {
    const anchor = this.startOf(line);
    const yMargin = this.clientHeight / 4;
    this.editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin }) });
  }

  override focus(): void {
    this.editor.focus();
  }

  private get editor(): EditorView {
    this.view ??= createCodeEditor({
      parent: this,
      text: "",
      label: "Script",
      extensions: [
        EditorState.readOnly.of(true),
        keymap.of(standardKeymap),
        highlightActiveLine(),
        this.marks.of([]),
        lineNumbers({
          domEventHandlers: {
            click: ({ state }, { from }) => {
              this.onToggle(state.doc.lineAt(from).number);
              return true;
            },
            contextmenu: ({ state }, { from }) => {
              this.onCondition(state.doc.lineAt(from).number);
              return true;
            },
          },
        }),
      ],
    });
    return this.view;
  }

  private startOf(line: number): number {
    const { doc } = this.editor.state;
    return doc.line(clamp(line, 1, doc.lines)).from;
  }

  private decorate({ breakpoints, pausedLine }: SourceMarks): Extension {
    const markers = breakpoints.map((each) => new BreakpointMarker(each).range(this.startOf(each.line)));
    const paused = pausedLine ? [Decoration.line({ class: "paused-line" }).range(this.startOf(pausedLine))] : [];
    return [gutterLineClass.of(RangeSet.of(markers, true)), EditorView.decorations.of(Decoration.set(paused))];
  }
}
