// A minute of each example in Chromium, under random keys: its frames, and the longest that the garbage collector
// stops it for, from the browser's own trace. Words keep the examples whose names contain them.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { encodeCartridge } from "../../../cli/pack/encode.ts";
import { Packer } from "../../../cli/pack/packer.ts";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { TICKS_PER_SECOND } from "../../../engine/cartridge/tick-rate.ts";
import { bundleAs, bytesLiteral } from "../../testing/browsers/scripts.ts";
import { launchChromium } from "../../testing/chromium.ts";
import { CARTS, fourPanes } from "../boat-battle.ts";
import { later } from "../browsers.ts";
import { percentile, type Row } from "../measure.ts";
import { openBlankPage } from "../page.ts";

const TICKS = 60 * TICKS_PER_SECOND;
const PAUSES = ["MinorGC", "MajorGC"];

interface TraceEvent {
  name: string;
  /** Microseconds. */
  dur: number;
}

export default async function collections(words: string[]): Promise<Row[]> {
  const games = new Map<string, Cartridge>([["boat-battle in four panes", fourPanes()]]);
  for (const name of readdirSync(CARTS).filter((name) => existsSync(join(CARTS, name, "_tiny.json")))) {
    games.set(name, (await new Packer(join(CARTS, name)).pack()).cartridge);
  }
  const script = await bundleAs("bench", new URL("../play.ts", import.meta.url));
  const browser = await launchChromium();
  const rows: Row[] = [];
  try {
    for (const [name, cartridge] of games) {
      if (words.length > 0 && !words.some((word) => name.includes(word))) continue;
      const page = await openBlankPage(browser);
      await page.addScriptTag({ content: script });
      await page.evaluate(`void (play = bench.load(${bytesLiteral(encodeCartridge(cartridge))}))`);
      await browser.startTracing(page, { categories: ["devtools.timeline"] });
      const frames = await page.evaluate<number[]>(later(`play(${TICKS})`));
      const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
      await page.close();
      const pauses = events.filter((event) => PAUSES.includes(event.name)).map(({ dur }) => dur / 1000);
      const over = pauses.filter((pause) => pause > 2).length;
      rows.push(
        { name, unit: "ms a frame", mote: percentile(frames, 0.5), p99: percentile(frames, 0.99) },
        {
          name: `${name}: the longest of ${pauses.length} collections, of which ${over} took over 2 ms`,
          unit: "ms",
          mote: Math.max(0, ...pauses),
          target: "2",
        },
      );
    }
  } finally {
    await browser.close();
  }
  return rows;
}
