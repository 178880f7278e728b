// Times cartridges in Node and in each browser, beside the same drawing done with Canvas 2D in the same page.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { encodeCartridge } from "../../../cli/pack/encode.ts";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { FOR_PAGES } from "../../build/targets.ts";
import { BROWSERS, type BrowserName } from "../../testing/browsers/browsers.ts";
import { bytesLiteral } from "../../testing/browsers/scripts.ts";
import { BenchBrowser } from "../browsers.ts";
import type { Row } from "../measure.ts";
import type { PageTimings } from "./page.ts";
import { timeTicks } from "./ticks.ts";

export type Place = BrowserName | "Node";

export interface Comparison {
  name: string;
  /** Node has no Canvas 2D, so Chromium's stands beside it. */
  timings: Partial<Record<Place, PageTimings>>;
}

/** The browsers that a suite's words name, or else all of them. */
export function chosenBrowsers(words: readonly string[]): readonly BrowserName[] {
  const named = BROWSERS.filter((browser) => words.includes(browser.toLowerCase()));
  return named.length > 0 ? named : BROWSERS;
}

/** The default export of the module at `scenes` maps a cartridge's name to its `CanvasScene`, where it has one. */
export async function compareWithCanvas(
  cartridges: Map<string, Cartridge>,
  scenes: URL,
  browsers: readonly BrowserName[] = BROWSERS,
  milliseconds = 500,
): Promise<Comparison[]> {
  const inNode = [...cartridges.values()].map((cartridge) => timeTicks(cartridge, milliseconds));
  const comparisons: Comparison[] = [...cartridges.keys()].map((name) => ({ name, timings: {} }));
  const script = await bundle(scenes);
  const browser = new BenchBrowser();
  try {
    for (const place of browsers) {
      for (const { name, timings } of comparisons) {
        const bytes = bytesLiteral(encodeCartridge(cartridges.get(name) as Cartridge));
        timings[place] = await browser.run(
          place,
          [script],
          `timeScene(${JSON.stringify(name)}, ${bytes}, ${milliseconds})`,
        );
      }
    }
  } finally {
    await browser.close();
  }
  for (const [index, { timings }] of comparisons.entries()) {
    timings.Node = { mote: inNode[index], canvas: timings.Chromium?.canvas };
  }
  return comparisons;
}

/** A row for each place. `peer` gives the figure beside each, by default Canvas 2D's. */
export function rowsOf({ name, timings }: Comparison, target: string, peer?: (place: Place) => Row["peer"]): Row[] {
  return [...BROWSERS, "Node" as const].flatMap((place) => {
    if (!timings[place]) return [];
    const { mote, canvas } = timings[place];
    const beside = peer?.(place) ?? (canvas && { name: "Canvas 2D", value: canvas.median });
    return [{ name: `${name} in ${place}`, unit: "ms a tick", mote: mote.median, p99: mote.p99, peer: beside, target }];
  });
}

/** Another cartridge's time in the same place, as the figure beside a row. */
export function besideIt({ name, timings }: Comparison): (place: Place) => Row["peer"] {
  return (place) => timings[place] && { name, value: timings[place].mote.median };
}

async function bundle(scenes: URL): Promise<string> {
  const contents = `import { timeInPage } from "./page.ts";
    import scenes from ${JSON.stringify(fileURLToPath(scenes))};
    globalThis.timeScene = (name, bytes, milliseconds) => timeInPage(bytes, scenes[name], milliseconds);`;
  const stdin = { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
  return (await build({ ...FOR_PAGES, stdin, write: false })).outputFiles[0].text;
}
