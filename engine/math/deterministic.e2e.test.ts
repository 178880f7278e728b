import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { inEachBrowser } from "../../tooling/testing/browsers/each.ts";

// Gives a hash of the bits of each function's results, over small, ordinary and huge inputs.
const PROBE = `
import * as maths from "./deterministic.ts";
import { Xorwow } from "./xorwow.ts";
export const hashes = Object.entries(maths).map(([name, compute]) => {
  const random = new Xorwow(1);
  const input = (scale) => (random.real() * 2 - 1) * scale;
  const results = new Float64Array(30000).map((_, i) => compute(input([1, 10, 700, 1e9, 1e-5][i % 5]), input(8)));
  const words = new Int32Array(results.filter((result) => !Number.isNaN(result)).buffer);
  return [name, words.length, words.reduce((hash, word) => Math.imul(hash ^ word, 16777619), 0)];
});`;

inEachBrowser((driver) => {
  test("maths gives the same bits as in Node", async () => {
    const stdin = { contents: PROBE, resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
    const { text } = buildSync({ stdin, bundle: true, write: false, globalName: "probe" }).outputFiles[0];
    const body = `${text}; return probe.hashes`;
    const inNode = new Function(body)();
    expect(inNode.filter(([, count]) => count > 10_000).length).toBeGreaterThanOrEqual(15);
    expect(await driver().run(`(() => { ${body} })()`)).toEqual(inNode);
  });
});
