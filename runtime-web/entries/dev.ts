// The page of `mote run`.
import "../dev/page.css";
import { addCaptures } from "../dev/captures.ts";
import { DevPage } from "../dev/page.ts";
import { addTimeline } from "../dev/timeline-bar.ts";
import { addDebugger } from "../tools/debugger/panel.ts";

const page = new DevPage();
addCaptures(page);
addTimeline(page);
addDebugger(page);
