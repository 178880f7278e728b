// The page of `mote run`.
import "../tools/dev/page.css";
import { attachOnline } from "../net/attach.ts";
import { readOnline } from "../net/pairing.ts";
import { addDebugger } from "../tools/debugger/panel.ts";
import { addCaptures } from "../tools/dev/captures.ts";
import { DevPage } from "../tools/dev/page.ts";
import { addTimeline } from "../tools/dev/timeline/bar.ts";

const page = new DevPage();
const online = readOnline();
page.afterMount.push(() => page.player && attachOnline(page.player, online));
addCaptures(page);
addTimeline(page);
addDebugger(page);
