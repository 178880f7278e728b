// The API's declarations carry their own manual. Players need none of it, so the shipped runtime is built without.
import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";
import { type ObjectPropertyKind, parseSync, Visitor } from "oxc-parser";
import { type Cut, cutsOf, withCuts } from "./cuts.ts";

const DOCUMENTATION = ["doc", "example", "returns"];

function keyOf(property: ObjectPropertyKind): string {
  return property.type === "Property" && !property.computed && property.key.type === "Identifier"
    ? property.key.name
    : "";
}

/** Drops the documentation from every object literal that has a `doc`. */
export function dropDocs(path: string, source: string): string {
  const cuts: Cut[] = [];
  new Visitor({
    ObjectExpression(object) {
      if (object.properties.some((property) => keyOf(property) === "doc"))
        cuts.push(...cutsOf(object, (property) => DOCUMENTATION.includes(keyOf(property))));
    },
  }).visit(parseSync(path, source).program);
  return withCuts(source, cuts);
}

/** `further` rewrites each of the engine's files after that, since only one plugin can load a file. */
export function withoutDocs(further = (_path: string, source: string): string => source): Plugin {
  return {
    name: "without-docs",
    setup(bundler) {
      bundler.onLoad({ filter: /[\\/]engine[\\/].*\.ts$/ }, async ({ path }) => {
        const source = await readFile(path, "utf8");
        return { contents: further(path, /\bdoc\b/.test(source) ? dropDocs(path, source) : source), loader: "ts" };
      });
    },
  };
}
