// The page of `mote run`.
import "../tools/dev/page.css";
import { addDebugger } from "../tools/debugger/panel.ts";
import { addCaptures } from "../tools/dev/captures.ts";
import { DevPage } from "../tools/dev/page.ts";
import { addTimeline } from "../tools/dev/timeline/bar.ts";

const page = new DevPage();
addCaptures(page);
addTimeline(page);
addDebugger(page);
