// The playground's entry point.
import "../style.css";
import "./page.css";
import { element } from "../../dom.ts";
import { GameFile } from "./game-file.ts";
import type { Kit } from "./kit.ts";
import { Playground } from "./page.ts";

declare const PLAYGROUND_KIT: Kit;

GameFile.open(PLAYGROUND_KIT.exportedPage)
  .then((file) => new Playground(PLAYGROUND_KIT, file).start())
  .catch((error: Error) => {
    document.body.replaceChildren(element("p", { className: "bar bad", role: "alert" }, error.message));
  });
