import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeCartridge } from "./decode.ts";
import { cartridgeToBytes } from "./encode.ts";

test("any plain data comes back as it was, with its maps, typed arrays and odd numbers", () => {
  const anything = fc.anything({ withMap: true, withTypedArray: true, stringUnit: "binary", maxDepth: 4 });
  const hasOnlyKnownArrays = (value) => !fc.stringify(value).includes("Clamped");
  const comesBack = (value) => {
    // Node hands out buffers that start anywhere in their memory.
    const bytes = Buffer.concat([Buffer.alloc(1), cartridgeToBytes({ value })]).subarray(1);
    expect(decodeCartridge(bytes)).toStrictEqual({ value });
  };
  fc.assert(fc.property(anything.filter(hasOnlyKnownArrays), comesBack), { seed: 1, numRuns: 300 });
  comesBack(new Map([["ÿ\0", [-0, Number.NaN, undefined, new Map([[1, new Float32Array([0.5])]])]]]));
});
