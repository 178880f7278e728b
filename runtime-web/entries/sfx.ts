// The page of `mote sfx`.
import "../tools/sfx/layout.css";
import "../tools/sfx/roll/roll.css";
import { element } from "../dom.ts";
import { soundEditor } from "../tools/sfx/editor.ts";
import { openBank } from "../tools/sfx/saving.ts";

openBank().then(
  (opened) => document.body.append(...soundEditor(opened)),
  (error: Error) => document.body.append(element("p", { className: "bar bad", role: "alert" }, error.message)),
);
