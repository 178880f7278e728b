// The page of `mote run`.
import "../tools/dev/page.css";
import { readOnline } from "../net/pairing.ts";
import { addDebugger } from "../tools/debugger/panel.ts";
import { addCaptures } from "../tools/dev/captures.ts";
import { addOnline } from "../tools/dev/online.ts";
import { DevPage } from "../tools/dev/page.ts";
import { addTimeline } from "../tools/dev/timeline/bar.ts";

const page = new DevPage();
addCaptures(page);
addTimeline(page);
addDebugger(page);
addOnline(page, readOnline());
