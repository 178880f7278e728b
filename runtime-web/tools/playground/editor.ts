// The playground's editor: the tools' CodeMirror with editing, completion and the line of an error.
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  keymap,
  type ViewUpdate,
} from "@codemirror/view";
import { errorText } from "../../../engine/lua/error-text.ts";
import { element } from "../../dom.ts";
import { createCodeEditor } from "../code-editor.ts";
import { apiHelp } from "./completion.ts";
import type { ApiEntry } from "./kit.ts";
import type { Trouble } from "./runner.ts";

const LONGEST_ERROR = 4000;
/** Room for an error to appear below without covering the line being typed. */
const CURSOR_MARGIN_PIXELS = 80;
const ERROR_LINE = Decoration.line({ class: "error-line" });

const setErrorLine = StateEffect.define<DecorationSet>();
const errorLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { changes, effects }) =>
    effects.find((effect) => effect.is(setErrorLine))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export interface EditorEvents {
  /** `replacedAll` is whether nothing is left of the text before. */
  edited(code: string, replacedAll: boolean): void;
  left(): void;
}

export class Editor {
  private readonly frame = element("div", { className: "code" });
  private readonly trouble = element("div", { className: "trouble", role: "status", hidden: true });
  readonly view = element("section", { className: "editor" }, this.frame, this.trouble);
  private codeMirror?: EditorView;

  constructor(
    private readonly api: ApiEntry[],
    private readonly events: EditorEvents,
  ) {}

  /** Starts afresh, so that undo cannot carry one program's text into another. */
  open(text: string): void {
    const hadFocus = this.codeMirror?.hasFocus;
    this.codeMirror?.destroy();
    this.codeMirror = createCodeEditor({
      parent: this.frame,
      text,
      label: "Lua code",
      extensions: [
        history(),
        closeBrackets(),
        bracketMatching(),
        indentOnInput(),
        highlightActiveLine(),
        apiHelp(this.api),
        errorLine,
        keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab, ...closeBracketsKeymap]),
        // Every edit is kept already, and habit should not bring up the browser's dialog.
        keymap.of([{ key: "Mod-s", run: () => true }]),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.cursorScrollMargin.of({ x: 0, y: CURSOR_MARGIN_PIXELS }),
        EditorView.updateListener.of((update) => this.updated(update)),
      ],
    });
    if (hadFocus) this.focus();
  }

  focus(): void {
    this.codeMirror?.focus();
  }

  showTrouble(trouble: Trouble | undefined): void {
    const { codeMirror } = this;
    if (!codeMirror) return;
    const { doc } = codeMirror.state;
    const line = trouble?.report.line;
    const marks = line && line <= doc.lines ? [ERROR_LINE.range(doc.line(line).from)] : [];
    codeMirror.dispatch({ effects: setErrorLine.of(Decoration.set(marks)) });
    this.trouble.hidden = !trouble;
    if (!trouble) return;
    this.trouble.replaceChildren(
      ...(marks.length > 0 ? [element("button", { onclick: () => this.goToError() }, "Go to line")] : []),
      element("pre", { className: "bad" }, errorText(trouble.report).slice(0, LONGEST_ERROR)),
      trouble.advice ?? "",
    );
  }

  private goToError(): void {
    const anchor = this.codeMirror?.state.field(errorLine).iter().from ?? 0;
    this.codeMirror?.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.focus();
  }

  private updated({ docChanged, focusChanged, changes, state, view }: ViewUpdate): void {
    if (focusChanged && !view.hasFocus) this.events.left();
    if (!docChanged) return;
    let kept = 0;
    changes.iterGaps((_before, _after, length) => {
      kept += length;
    });
    this.events.edited(state.doc.toString(), kept === 0);
  }
}
