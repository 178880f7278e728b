// mote.js, which every plain game's players download, and which is made as small as it can be.
import { readFileSync, writeFileSync } from "node:fs";
import { bundle } from "./bundle.ts";
import { outsideNames } from "./shrink/outside-names.ts";
import { shrink } from "./shrink/shrink.ts";
import { FOR_PAGES } from "./targets.ts";
import { withoutDocs } from "./without-docs.ts";
import { dropPlainState } from "./without-states.ts";

const OUTPUT = "dist/web/mote.js";

/** Only the tools and online play call these methods. */
const UNCALLED = ["reload", "redraw", "resumeOutput", "beginCorrection"];
/** And only they set these. */
const UNSET = ["keepsStates", "codeSwapper", "swapper", "journal", "recorder", "inMatch", "pilot"];

export async function buildRuntime(entry: string): Promise<void> {
  const plugins = [...FOR_PAGES.plugins, withoutDocs(dropPlainState)];
  await bundle({ ...FOR_PAGES, plugins, entryPoints: [entry], outfile: OUTPUT }, "dist/web/licenses.txt");
  writeFileSync(
    OUTPUT,
    shrink(readFileSync(OUTPUT, "utf8"), { outside: outsideNames(), uncalled: UNCALLED, unset: UNSET }),
  );
}
