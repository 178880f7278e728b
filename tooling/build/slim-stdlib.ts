// stdlib's functions come as some 200 CommonJS files, with fallbacks for engines older than typed arrays. As ES
// modules they share one scope, in which constants are inlined and nothing has to be wired up at the start.
import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";

const BUILT_IN: Record<string, string> = {
  "array-float64": "Float64Array",
  "array-uint32": "Uint32Array",
  "array-uint16": "Uint16Array",
  "array-uint8": "Uint8Array",
  "number-ctor": "Number",
  "utils-define-property": "Object.defineProperty",
};

export const slimStdlib: Plugin = {
  name: "slim-stdlib",
  setup(build): void {
    build.onLoad({ filter: /[\\/]@stdlib[\\/].*\.js$/ }, async ({ path }) => {
      const builtIn = BUILT_IN[path.split(/[\\/]/).at(-3) as string];
      if (builtIn) return { contents: `export default ${builtIn};` };
      const contents = (await readFile(path, "utf8"))
        .replace(/^var (\w+) = require\( ('.+') \);/gm, "import $1 from $2;")
        .replace(/^var (\w+) = require\( ('.+') \)(\.\w+);/gm, "import $1_ from $2; var $1 = $1_$3;")
        .replace(/^module\.exports = /m, "export default ");
      if (/^[^*\n]*\b(require\(|module\.exports)/m.test(contents)) throw new Error(`${path} is of another form.`);
      return { contents };
    });
  },
};
