import { expect, test } from "vitest";
import { dropDocs } from "./without-docs.ts";

const evaluate = (source) => new Function(`return ${dropDocs("api.ts", `(${source})`)}`)();

test("drops the documentation of a declaration, wherever it stands and whatever it holds", () => {
  const source = `{ doc: "é 🙂 }, example: 1", name: "cls", members: [{ name: "x", returns: "number",
    doc: \`a\nb\`, example: "print('}')" }], example: "" }`;
  expect(evaluate(source)).toEqual({ name: "cls", members: [{ name: "x" }] });
});

test("leaves alone an object that is no declaration, and text that only looks like one", () => {
  expect(evaluate(`{ returns: 2, source: "{ doc: 1 }" }`)).toEqual({ returns: 2, source: "{ doc: 1 }" });
});
