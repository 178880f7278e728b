// The API's declarations carry their own manual. Players need none of it, so the shipped runtime is built without.
import { readFile } from "node:fs/promises";
import type { Plugin } from "esbuild";
import { type ObjectPropertyKind, parseSync, Visitor } from "oxc-parser";

const DOCUMENTATION = ["doc", "example", "returns"];

function keyOf(property: ObjectPropertyKind): string {
  return property.type === "Property" && !property.computed && property.key.type === "Identifier"
    ? property.key.name
    : "";
}

/** Drops the documentation from every object literal that has a `doc`. */
export function dropDocs(path: string, source: string): string {
  const cuts: { start: number; end: number }[] = [];
  new Visitor({
    ObjectExpression({ properties, end }) {
      if (!properties.some((property) => keyOf(property) === "doc")) return;
      properties.forEach((property, index) => {
        // Up to the next property or the closing brace, which takes the comma along.
        const next = properties[index + 1]?.start ?? end - 1;
        if (DOCUMENTATION.includes(keyOf(property))) cuts.push({ start: property.start, end: next });
      });
    },
  }).visit(parseSync(path, source).program);
  return cuts
    .sort((a, b) => b.start - a.start)
    .reduce((text, { start, end }) => text.slice(0, start) + text.slice(end), source);
}

export const withoutDocs: Plugin = {
  name: "without-docs",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]engine[\\/].*\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      return { contents: /\bdoc\b/.test(source) ? dropDocs(path, source) : source, loader: "ts" };
    });
  },
};
