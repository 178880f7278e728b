import { type BuildOptions, build, type Plugin } from "esbuild";

/**
 * Makes runtime-web/audio/synth/module.ts one function that holds all that it imports. The function's own text can then
 * be handed to a worklet, and the page can also just call it, which needs no `eval`.
 */
export function selfContainedSynth(classicScript: BuildOptions): Plugin {
  return {
    name: "self-contained-synth",
    setup(bundler) {
      bundler.onLoad({ filter: /audio[\\/]synth[\\/]module\.ts$/ }, async ({ path }) => {
        const { outputFiles } = await build({
          ...classicScript,
          entryPoints: [path],
          globalName: "inner",
          write: false,
        });
        return { contents: `export default function () { ${outputFiles[0].text}; return inner.default(); }` };
      });
    },
  };
}
