// Takes out of fengari what Mote cannot reach, and writes its constants where they are used. Its version is pinned.
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Plugin } from "esbuild";
import { parseSync, Visitor } from "oxc-parser";
import { type Cut, withCuts } from "./cuts.ts";

/** Only text is ever loaded. */
const BINARY_CHUNKS = /l(un)?dump\.js$/;
/** engine/lua/interpreter/ puts its own in their place before anything calls them. */
const REPLACED = /^module\.exports\.(luaO_(str2num|tostring|arith)|luaG_(type|opint|concat|order|run)error) *=.*$/gm;
/** Mote names the variable in an error by itself. The second of these calls itself, so a minifier would keep it. */
const NAMING = /^const (varinfo|getobjname) = .*?^\};/gms;
const FROM_DEFS = /^const \{([\w\s,:{}]*)\} = require\('\.\/defs\.js'\);/m;

/** As in a release build of Lua itself. */
function withoutAssertions(source: string): string {
  const cuts: Cut[] = [];
  new Visitor({
    ExpressionStatement({ start, end }) {
      if (source.startsWith("lua_assert(", start)) cuts.push({ start, end, text: ";" });
    },
  }).visit(parseSync("fengari.cjs", source).program);
  return withCuts(source, cuts);
}

export const slimFengari: Plugin = {
  name: "slim-fengari",
  setup(build): void {
    build.onLoad({ filter: /[\\/]fengari[\\/]src[\\/]\w+\.js$/ }, async ({ path }) => {
      if (BINARY_CHUNKS.test(path)) return { contents: "module.exports = {};" };
      const defs = createRequire(path)("./defs.js");
      const known = { ...defs, ...defs.constant_types, ...defs.thread_status };
      const declare = (name: string): string =>
        `const ${name} = ${typeof known[name] === "number" ? known[name] : `defs.${name}`};`;
      const contents = (await readFile(path, "utf8"))
        .replace(REPLACED, "")
        .replace(NAMING, "const $1 = () => new Uint8Array(0);")
        .replace(FROM_DEFS, (_, list: string) => {
          // A name before a colon is that of a group.
          const names = list.match(/\b\w+\b(?!:)/g) ?? [];
          return `const defs = require("./defs.js"); ${names.map(declare).join(" ")}`;
        });
      return { contents: withoutAssertions(contents) };
    });
  },
};
