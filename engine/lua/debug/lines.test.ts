import { expect, it } from "vitest";
import { lineAfterEdit, nextLineWithCode } from "./lines.ts";

it("moves a breakpoint down to a line that has code", () => {
  const source = "local a = 1\n\nfunction f()\n  -- why\n\n  return a\nend\n";
  expect([1, 4, 6, 99].map((line) => nextLineWithCode(source, line))).toEqual([1, 6, 6, 99]);
  expect(nextLineWithCode("\nif", 1)).toBe(1);
});

// A letter is a line, and the breakpoint is on c.
it.each([
  ["lines added above", "xyabcde", 5],
  ["lines added below", "abcxde", 3],
  ["a line removed above", "acde", 2],
  ["edits on both sides", "xyzbcdw", 5],
  ["the line itself edited", "abxde", 3],
  ["the line removed", "abde", 3],
  ["the end cut off", "a", 1],
])("keeps a breakpoint with its line: %s", (_, after, line) => {
  expect(lineAfterEdit([..."abcde"].join("\n"), [...after].join("\n"), 3)).toBe(line);
});
