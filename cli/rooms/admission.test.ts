import { expect, test } from "vitest";
import { admitting } from "./admission.ts";

test.each([
  ["rewrites", ({ name }, { room }) => ({ name, room }), { data: '{"name":"Ada","room":"A"}' }, []],
  ["gives nothing", async () => {}, { data: undefined }, []],
  ["refuses", async () => false, { refusal: "refused" }, []],
  ["throws", ({ missing }) => missing.field, { refusal: "busy" }, [expect.stringContaining("field")]],
  ["never answers", () => new Promise(() => {}), { refusal: "busy" }, ["it gave no answer in 0.05 s"]],
  ["gives too much", () => "x".repeat(2000), { refusal: "busy" }, [expect.stringContaining("limit of 2 kB")]],
])("a module that %s", async (_, admit, verdict, reports) => {
  const said = [];
  expect(await admitting(admit, (why) => said.push(why), 0.05)('{"name":"Ada","token":"t"}', "A")).toEqual(verdict);
  expect(said).toEqual(reports);
});

test("data that is not JSON never reaches the module", async () => {
  expect(await admitting(() => true, expect.unreachable)("{", "A")).toEqual({ refusal: "invalid" });
});
