// Times cartridges in Node and in Chromium, beside the same drawing done with Canvas 2D in the same page.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { encodeCartridge } from "../../../cli/pack/encode.ts";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { FOR_PAGES } from "../../build/targets.ts";
import { launchChromium } from "../../testing/chromium.ts";
import type { Row, Timing } from "../measure.ts";
import { openBlankPage } from "../page.ts";
import type { PageTimings } from "./page.ts";
import { timeTicks } from "./ticks.ts";

export interface Comparison extends PageTimings {
  name: string;
  node: Timing;
}

/** The default export of the module at `scenes` maps a cartridge's name to its `CanvasScene`, where it has one. */
export async function compareWithCanvas(cartridges: Map<string, Cartridge>, scenes: URL): Promise<Comparison[]> {
  const inNode = [...cartridges.values()].map(timeTicks);
  const script = await bundle(scenes);
  const browser = await launchChromium();
  try {
    const page = await openBlankPage(browser);
    await page.addScriptTag({ content: script });
    const comparisons: Comparison[] = [];
    for (const [name, cartridge] of cartridges) {
      const bytes = `Uint8Array.from([${encodeCartridge(cartridge)}])`;
      const timings = await page.evaluate<PageTimings>(`timeScene(${JSON.stringify(name)}, ${bytes})`);
      comparisons.push({ name, node: inNode[comparisons.length], ...timings });
    }
    return comparisons;
  } finally {
    await browser.close();
  }
}

/** A row for Chromium and one for Node. `peer` gives the figure beside each, by default Canvas 2D's. */
export function rowsOf(
  comparison: Comparison,
  target: string,
  peer?: (place: "chromium" | "node") => Row["peer"],
): Row[] {
  const { name, canvas } = comparison;
  return (["chromium", "node"] as const).map((place) => ({
    name: `${name} in ${place === "node" ? "Node" : "Chromium"}`,
    unit: "ms a tick",
    mote: comparison[place].median,
    p99: comparison[place].p99,
    peer: peer?.(place) ?? (canvas && { name: "Canvas 2D", value: canvas.median }),
    target,
  }));
}

async function bundle(scenes: URL): Promise<string> {
  const contents = `import { timeInPage } from "./page.ts";
    import scenes from ${JSON.stringify(fileURLToPath(scenes))};
    globalThis.timeScene = (name, bytes) => timeInPage(bytes, scenes[name]);`;
  const stdin = { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
  return (await build({ ...FOR_PAGES, stdin, write: false })).outputFiles[0].text;
}
