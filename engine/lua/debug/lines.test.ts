import { expect, it } from "vitest";
import { CodeLines, lineAfterEdit } from "./lines.ts";

it("moves a breakpoint to a line that the game can stop at, in the same function", () => {
  const code = new CodeLines(`local a = 1

function f()
  -- why
  if a then
    return 1
  else
    return 2
  end
end
function g() a = 2 end
-- the end`);
  const lines = Array.from({ length: 12 }, (_, at) => at + 1);
  expect(lines.filter((line) => code.has(line))).toEqual([1, 5, 6, 8, 11]);
  expect(lines.map((line) => code.nearest(line))).toEqual([1, 5, 5, 5, 5, 6, 8, 8, 8, 8, 11, 12]);
  expect(new CodeLines("\nif").nearest(1)).toBe(1);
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
