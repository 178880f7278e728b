// The part of the debugger that needs CodeMirror. The page of `mote run` adds this script when the panel opens.
import { SOURCE_VIEW_TAG } from "../tools/debugger/load-source-view.ts";
import { SourceView } from "../tools/debugger/source-view.ts";

customElements.define(SOURCE_VIEW_TAG, SourceView);
