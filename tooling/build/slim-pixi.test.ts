import { build } from "esbuild";
import { expect, test } from "vitest";
import { hollowed, slimPixi } from "./slim-pixi.ts";

test("the build fails if a pattern matches nothing, and names that pattern alone", async () => {
  const stdin = { contents: 'export { Color } from "pixi.js"', resolveDir: import.meta.dirname };
  const plugins = [slimPixi(["color/Color", "color/Colour"].map((pattern) => [pattern, hollowed]))];
  await expect(build({ stdin, bundle: true, write: false, logLevel: "silent", plugins })).rejects.toMatchObject({
    errors: [{ text: 'No module of pixi.js matches "color/Colour".' }],
  });
});
