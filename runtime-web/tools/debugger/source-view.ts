// A script, read-only, with its breakpoints and the paused line. It is a bundle of its own (entries/debugger-source.ts),
// so that the page of `mote run` loads CodeMirror only when the debugger opens.

import { standardKeymap } from "@codemirror/commands";
import { Compartment, EditorState, type Extension, RangeSet, type Text } from "@codemirror/state";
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

interface ShownBreakpoint extends SavedBreakpoint {
  hasCode: boolean;
}

export interface SourceMarks {
  breakpoints: readonly ShownBreakpoint[];
  pausedLine?: number;
}

class BreakpointMarker extends GutterMarker {
  constructor({ enabled, condition, hasCode }: ShownBreakpoint) {
    super();
    const classes = ["breakpoint", !enabled && "disabled", condition && "conditional", !hasCode && "no-code"];
    this.elementClass = classes.filter(Boolean).join(" ");
  }
}

function startOf(doc: Text, line: number): number {
  return doc.line(clamp(line, 1, doc.lines)).from;
}

function decorate(doc: Text, { breakpoints, pausedLine }: SourceMarks): Extension {
  const markers = breakpoints.map((each) => new BreakpointMarker(each).range(startOf(doc, each.line)));
  const paused = pausedLine ? [Decoration.line({ class: "paused-line" }).range(startOf(doc, pausedLine))] : [];
  return [gutterLineClass.of(RangeSet.of(markers, true)), EditorView.decorations.of(Decoration.set(paused))];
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
    if (text === this.text) {
      editor.dispatch({ effects: this.marks.reconfigure(decorate(editor.state.doc, marks)) });
      return;
    }
    const doc = editor.state.toText(text);
    const { scrollTop } = editor.scrollDOM;
    // In one transaction, since the old marks may lie beyond the end of the new text.
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert: doc },
      selection: { anchor: startOf(doc, this.cursorLine) },
      effects: this.marks.reconfigure(decorate(doc, marks)),
    });
    editor.scrollDOM.scrollTop = scrollTop;
    this.text = text;
  }

  /** Puts the cursor on a line, and scrolls to it unless it is well in sight. */
  reveal(line: number): void {
    const anchor = startOf(this.editor.state.doc, line);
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
}
