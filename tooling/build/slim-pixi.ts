// pixi's renderer imports much that runtime-web/display/renderer.ts never calls. This plugin hollows those modules
// out. Each keeps its exported names, as empty functions, so that `instanceof` and `prototype` still work.
import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

/** Paths under pixi.js/lib, as regular expressions. */
const UNUSED = [
  // What the package registers on import: loaders, masks and plugins.
  "(rendering|spritesheet)/init",
  "environment-\\w+/\\w+All",
  // The scene graph and its colour parser.
  "scene/(container/Container|particle-container/shared/ParticleBuffer)",
  "color/Color",
  // WebGPU and uniform buffers.
  "rendering/renderers/gpu/(GpuUboSystem|shader/GpuProgram)",
  "rendering/renderers/(gl/Gl|shared/shader/)UboSystem",
  "unsafe-eval/(ubo|particle)/.*",
  // The code generators that pixi.js/unsafe-eval replaces.
  "rendering/renderers/gl/shader/(GenerateShaderSyncCode|utils/generateUniformsSync)",
  // Textures come from bytes alone.
  "rendering/renderers/gl/texture/uploaders/glUpload(Compressed|Cube|Image|Video)\\w+",
  // This would make a second WebGL context, only to ask what WebGL 2 guarantees.
  "rendering/renderers/gl/shader/program/getMaxFragmentPrecision",
];

const SEPARATOR = "[\\\\/]";
const EXPORT_LIST = /^export \{ (.*) \};$/m;

function filterOf(patterns: readonly string[]): RegExp {
  return new RegExp(`pixi\\.js/lib/(${patterns.join("|")})\\.mjs$`.replaceAll("/", SEPARATOR));
}

export function slimPixi(unused: readonly string[] = UNUSED): Plugin {
  return {
    name: "slim-pixi",
    setup(build): void {
      const hollowed: string[] = [];
      let usesPixi = false;
      build.onLoad({ filter: filterOf(unused) }, async ({ path }) => {
        hollowed.push(path);
        const names = EXPORT_LIST.exec(await readFile(path, "utf8"))?.[1].split(", ") ?? [];
        return { contents: names.map((name) => `export function ${name.split(" ").at(-1)}() {}`).join("\n") };
      });
      build.onResolve({ filter: /^pixi\.js$/ }, () => {
        usesPixi = true;
        return undefined;
      });
      // A module that pixi has moved would otherwise slip back into every export, unnoticed.
      build.onEnd(() => {
        const idle = unused.filter((pattern) => usesPixi && !hollowed.some((path) => filterOf([pattern]).test(path)));
        return { errors: idle.map((pattern) => ({ text: `No module of pixi.js matches "${pattern}".` })) };
      });
    },
  };
}
