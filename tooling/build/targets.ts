// How code is bundled for each of the two places where it runs.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { Hash } from "../../engine/math/hash.ts";
import { selfContainedSynth } from "./self-contained.ts";
import { slimFengari } from "./slim-fengari.ts";
import { slimPixi } from "./slim-pixi.ts";
import { slimStdlib } from "./slim-stdlib.ts";

/** Tells one build's saved states from another's. */
function hashOfEngine(): number {
  const folder = resolve(import.meta.dirname, "../../engine");
  const sources = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
    /(?<!\.test)\.ts$/.test(path),
  );
  return new Hash().data(sources.sort().map((path) => readFileSync(resolve(folder, path)))).value;
}

const COMMON = {
  bundle: true,
  minify: true,
  legalComments: "none",
  logLevel: "warning",
  define: { MOTE_BUILD: `${hashOfEngine()}` },
} satisfies BuildOptions;

/** A classic script, since a page opened from disk may not load modules. */
const CLASSIC_SCRIPT = {
  ...COMMON,
  format: "iife",
  target: "es2022",
  // fengari reaches for Node's modules unless it finds that there is no `process`.
  define: { ...COMMON.define, process: "undefined", "process.env.FENGARICONF": "undefined" },
} satisfies BuildOptions;

/** `import source from "./worker.ts?script"` gives that module, bundled, as text: for a worker. */
const scriptsAsText: Plugin = {
  name: "scripts-as-text",
  setup(bundler) {
    bundler.onResolve({ filter: /\?script$/ }, ({ path, importer }) => ({
      path: resolve(dirname(importer), path.replace("?script", "")),
      suffix: "?script",
    }));
    bundler.onLoad({ filter: /\.ts$/, namespace: "file" }, async ({ path, suffix }) => {
      if (suffix !== "?script") return undefined;
      const { outputFiles } = await build({ ...CLASSIC_SCRIPT, entryPoints: [path], write: false });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};

export const FOR_PAGES = {
  ...CLASSIC_SCRIPT,
  plugins: [
    scriptsAsText,
    slimPixi(),
    slimFengari,
    slimStdlib,
    selfContainedSynth({ ...CLASSIC_SCRIPT, plugins: [slimStdlib] }),
  ],
} satisfies BuildOptions;

/** Split at each `import()`, so that a command loads only what it uses. */
export const FOR_NODE = {
  ...COMMON,
  platform: "node",
  format: "esm",
  target: "node20.19",
  splitting: true,
  plugins: [slimFengari, slimStdlib],
  // It runs a program of its own, so it is installed beside Mote. Only a game with a page script loads it.
  external: ["esbuild"],
  // Beside the entry points, so that `import.meta.url` names the same folder in every file.
  chunkNames: "chunk-[hash]",
  // Modules before `main`: some packages' CommonJS builds load their parts in ways that cannot be bundled.
  mainFields: ["module", "main"],
  minify: false,
  minifyWhitespace: true,
  minifySyntax: true,
  banner: {
    // The first line makes the bin a program. The second serves the CommonJS libraries, which `require` Node's modules.
    js: `#!/usr/bin/env node
import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);`,
  },
} satisfies BuildOptions;
