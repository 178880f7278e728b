import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "../pack/json.ts";
import { appendValue, removeValue, setValue } from "./json-edit.ts";

const COMMENTED = `{
\t// Mine, "really", ]
\t"size": {"w": 1, "h": 2},
\t"list": [
\t\t"a", // first, of two
\t\t"b" /* , */ // last
\t],
\t"short": ["a", "b",],
}
`;

test("an edit changes nothing but its own place", () => {
  expect(setValue(COMMENTED, ["size", "w"], 5)).toBe(COMMENTED.replace('"w": 1', '"w": 5'));
  expect(setValue(COMMENTED, ["zoom"], 3)).toBe(COMMENTED.replace("],\n}", '],\n\t"zoom": 3,\n}'));
  expect(appendValue(COMMENTED, ["short"], "c")).toBe(COMMENTED.replace('"b",]', '"b", "c",]'));
  expect(appendValue(COMMENTED, ["list"], "c")).toBe(
    COMMENTED.replace('"b" /* , */ // last', '"b", /* , */ // last\n\t\t"c"'),
  );
  expect(removeValue(COMMENTED, ["size"])).toBe(COMMENTED.replace('\t"size": {"w": 1, "h": 2},\n', ""));
  expect(removeValue('{"a": [1, 2, 3]}', ["a", 2])).toBe('{"a": [1, 2]}');
});

test("new lines end as the file's do", () => {
  expect(setValue('{\r\n  "a": 1\r\n}', ["b"], [2])).toBe('{\r\n  "a": 1,\r\n  "b": [\r\n    2\r\n  ]\r\n}');
});

test("any run of edits gives the value that it should", () => {
  const plain = { list: ["a", "b"], short: [] };
  const start = fc.constantFrom(COMMENTED, "{}", "{ // none\n}", JSON.stringify(plain), JSON.stringify(plain, null, 2));
  const edit = fc.tuple(
    fc.constantFrom("set", "append", "shift", "pop", "delete"),
    fc.constantFrom("list", "short", "new"),
    fc.string(),
  );
  const property = fc.property(start, fc.array(edit), (first, edits) => {
    let text = first;
    const value = parseJson(text, "");
    for (const [kind, key, word] of edits) {
      if (kind === "set") [text, value[key]] = [setValue(text, [key], [word]), [word]];
      else if (kind === "append") [text, value[key]] = [appendValue(text, [key], word), [...(value[key] ?? []), word]];
      else if (kind === "delete") [text, value[key]] = [removeValue(text, [key]), undefined];
      else if (value[key]?.length) {
        text = removeValue(text, [key, kind === "shift" ? 0 : value[key].length - 1]);
        value[key][kind]();
      }
      expect(parseJson(text, "")).toEqual(value);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
