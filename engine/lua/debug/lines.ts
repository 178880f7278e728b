// Which line a breakpoint belongs on. Lines count from 1.
import type { Proto } from "../bytecode.ts";
import { LuaError } from "../errors.ts";
import { newState, parse } from "../interpreter/parse.ts";

function linesOf({ lines, children }: Proto): number[] {
  return [...lines, ...children.flatMap(linesOf)];
}

/** The first line from this one on that has code, since no other is ever reached. `source` is a Lua string. */
export function nextLineWithCode(source: string, line: number): number {
  try {
    const { proto } = parse(newState(), source, "", false);
    const later = linesOf(proto).filter((each) => each >= line);
    return later.length > 0 ? later.reduce((a, b) => Math.min(a, b)) : line;
  } catch (thrown) {
    if (thrown instanceof LuaError) return line;
    throw thrown;
  }
}

/** Where a line has gone in an edit of its file. One that was itself edited keeps its place among its neighbours. */
export function lineAfterEdit(before: string, after: string, line: number): number {
  const [old, fresh] = [before, after].map((source) => source.split("\n").map((text) => text.trim()));
  const shorter = Math.min(old.length, fresh.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === fresh[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  if (line <= head) return line;
  if (line > old.length - tail) return Math.min(line + fresh.length - old.length, fresh.length);
  const lastEdited = Math.max(fresh.length - tail, head + 1);
  let found: number | undefined;
  for (let each = head + 1; each <= lastEdited; each++) {
    const isNearer = found === undefined || Math.abs(each - line) < Math.abs(found - line);
    if (fresh[each - 1] === old[line - 1] && isNearer) found = each;
  }
  return found ?? Math.min(line, lastEdited, fresh.length);
}
