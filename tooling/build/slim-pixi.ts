// pixi's renderer imports much that runtime-web/display/renderer.ts never calls. This plugin leaves out what
// unused-pixi.ts lists. A hollowed module keeps its exported names, so that `instanceof` and `prototype` still work.
import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";
import { type MethodDefinition, type ObjectPropertyKind, parseSync, Visitor } from "oxc-parser";
import { type Cut, cutsOf, withCuts } from "./cuts.ts";
import { STAND_INS, UNUSED_MEMBERS, UNUSED_MODULES } from "./unused-pixi.ts";

const SEPARATOR = "[\\\\/]";
const EXPORT_LIST = /^export \{ (.*) \};$/m;

/** A pattern for paths, and what becomes of each module that it matches. */
export type Slimming = [pattern: string, slim: (source: string) => string];

function exportsOf(source: string): string[] {
  return (EXPORT_LIST.exec(source)?.[1].split(", ") ?? []).map((name) => name.split(" ").at(-1) as string);
}

export function hollowed(source: string): string {
  return exportsOf(source)
    .map((name) => `export function ${name}() {}`)
    .join("\n");
}

function withoutMembers(source: string, pattern: string): string {
  const unused = new RegExp(`^(${pattern})$`);
  const isUnused = (node: MethodDefinition | ObjectPropertyKind): boolean =>
    "key" in node && unused.test(source.slice(node.key.start, node.key.end).replaceAll('"', ""));
  const cuts: Cut[] = [];
  new Visitor({
    MethodDefinition: (node) => void (isUnused(node) && cuts.push(node)),
    ObjectExpression: (object) => void cuts.push(...cutsOf(object, isUnused)),
  }).visit(parseSync("pixi.mjs", source).program);
  return withCuts(source, cuts);
}

const SLIMMINGS: Slimming[] = [
  ...UNUSED_MODULES.map((pattern): Slimming => [pattern, hollowed]),
  ...Object.entries(STAND_INS).map(([path, source]): Slimming => [path, () => source]),
  ...Object.entries(UNUSED_MEMBERS).map(([path, names]): Slimming => [path, (source) => withoutMembers(source, names)]),
];

export function slimPixi(slimmings: readonly Slimming[] = SLIMMINGS): Plugin {
  return {
    name: "slim-pixi",
    setup(build): void {
      const idle = new Set(slimmings.map(([pattern]) => pattern));
      let usesPixi = false;
      for (const [pattern, slim] of slimmings) {
        const filter = new RegExp(`pixi\\.js/lib/(${pattern})\\.mjs$`.replaceAll("/", SEPARATOR));
        build.onLoad({ filter }, async ({ path }) => {
          idle.delete(pattern);
          return { contents: slim(await readFile(path, "utf8")) };
        });
      }
      build.onResolve({ filter: /^pixi\.js$/ }, () => {
        usesPixi = true;
        return undefined;
      });
      // A module that pixi has moved would otherwise slip back into every export, unnoticed.
      build.onEnd(() => ({
        errors: [...(usesPixi ? idle : [])].map((pattern) => ({ text: `No module of pixi.js matches "${pattern}".` })),
      }));
    },
  };
}
