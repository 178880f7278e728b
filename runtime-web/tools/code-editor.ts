// The one CodeMirror set-up. It only shows Lua; what makes it an editor or a debugger comes in as extensions.
// The colours are those of style.css, which the page must load.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export interface CodeEditorOptions {
  readonly parent: HTMLElement;
  readonly text: string;
  /** What a screen reader calls the editor. */
  readonly label: string;
  /** These come first, so their keys win and their gutters stand left of the line numbers. */
  readonly extensions?: Extension;
}

const luaLanguage = StreamLanguage.define(lua);

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "#ffa98a" },
  { tag: tags.standard(tags.variableName), color: "#8ac7ff" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

const theme = EditorView.theme(
  {
    "&": { height: "100%", background: "var(--page)", color: "var(--text)" },
    "&.cm-focused": { outline: "1px solid var(--accent)", outlineOffset: "-1px" },
    ".cm-scroller": { font: "13px / 1.5 var(--mono)" },
    ".cm-content:focus-visible": { outline: "none" },
    ".cm-gutters": { border: "none", background: "var(--page)", color: "var(--muted)" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "#ffffff0d" },
    ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
    ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": {
      background: "var(--line)",
    },
    ".cm-tooltip": { border: "1px solid var(--line)", borderRadius: "var(--radius)", background: "var(--panel)" },
    ".cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "var(--accent)", color: "var(--page)" },
  },
  { dark: true },
);

/** Fills `parent`, which sets the height. */
export function createCodeEditor({ parent, text, label, extensions = [] }: CodeEditorOptions): EditorView {
  return new EditorView({
    parent,
    doc: text,
    extensions: [
      extensions,
      lineNumbers(),
      drawSelection(),
      luaLanguage,
      syntaxHighlighting(colours),
      theme,
      EditorState.tabSize.of(4),
      EditorView.contentAttributes.of({ "aria-label": label }),
    ],
  });
}
