// A suite runs as a bundle, as the `mote` command does. Straight from the source the engine is up to a tenth slower,
// since tsx gives each closure its name as it is made.
import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import { installedPath } from "../../cli/installation.ts";
import { FOR_NODE } from "../build/targets.ts";
import type { Suite } from "./measure.ts";

/** Each file goes on finding its neighbours. */
const sourceUrls: Plugin = {
  name: "source-urls",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const meta = JSON.stringify({ url: pathToFileURL(path).href, dirname: dirname(path) });
      return { contents: (await readFile(path, "utf8")).replaceAll("import.meta.", `(${meta}).`), loader: "ts" };
    });
  },
};

/** They find files of their own, or have native code. */
const TOOLS = [
  "esbuild",
  "playwright-core",
  "puppeteer-core",
  "oxc-minify",
  "oxc-parser",
  "node-datachannel",
  "vitest",
];

export async function bundleSuite(name: string): Promise<Suite> {
  const outfile = installedPath(`node_modules/.cache/mote-bench/${name}.mjs`);
  await build({
    ...FOR_NODE,
    entryPoints: [fileURLToPath(new URL(`suites/${name}.ts`, import.meta.url))],
    outfile,
    splitting: false,
    external: TOOLS,
    plugins: [...FOR_NODE.plugins, sourceUrls],
  });
  return (await import(pathToFileURL(outfile).href)).default;
}
