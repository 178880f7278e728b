// Which line a breakpoint belongs on. Lines count from 1.
import { jumpTarget, Op, type Proto } from "../bytecode.ts";
import { LuaError } from "../errors.ts";
import { newState, parse } from "../interpreter/parse.ts";

/** A function of a file, and the lines of its own that the game can stop at, in order. */
interface Body {
  proto: Proto;
  lines: number[];
}

/** The instructions that may run straight after the one at `pc`. */
function successors(proto: Proto, pc: number): number[] {
  const { opcode } = proto.code[pc];
  const target = jumpTarget(proto, pc);
  if (opcode === Op.Return) return [];
  // A test and the jump after it are one step.
  if (opcode >= Op.Equal && opcode <= Op.TestSet) return [pc + 2, jumpTarget(proto, pc + 1) as number];
  if (target === undefined) return [pc + 1];
  return opcode === Op.CountLoop || opcode === Op.IteratorLoop ? [target, pc + 1] : [target];
}

/** Lua compiles code that nothing reaches, such as a second `return` for the `end` that follows one. */
function bodiesOf(proto: Proto): Body[] {
  const reached = new Set([0]);
  for (const pc of reached) for (const next of successors(proto, pc)) reached.add(next);
  const lines = new Set([...reached].map((pc) => proto.lines[pc]));
  // At the top level, `function f()` and its `end` run once, as the file loads. A breakpoint there is meant for f.
  if (!proto.parent)
    for (const child of proto.children) for (const line of [child.firstLine, child.lastLine]) lines.delete(line);
  return [{ proto, lines: [...lines].sort((a, b) => a - b) }, ...proto.children.flatMap(bodiesOf)];
}

/** The lines of a file that the game can stop at. */
export class CodeLines {
  /** A function comes before those inside it. There are none if the file does not compile. */
  private readonly bodies: Body[] = [];

  /** `source` is a Lua string. */
  constructor(source: string) {
    try {
      this.bodies = bodiesOf(parse(newState(), source, "", false).proto);
    } catch (thrown) {
      if (!(thrown instanceof LuaError)) throw thrown;
    }
  }

  has(line: number): boolean {
    return this.bodies.some(({ lines }) => lines.includes(line));
  }

  /** Where a breakpoint for this line goes: the next line with code in the same function, or else that function's last. */
  nearest(line: number): number {
    if (this.has(line)) return line;
    const around = this.bodies.findLast(({ proto }) => proto.firstLine <= line && line <= proto.lastLine);
    const later = this.bodies.flatMap(({ lines }) => lines.find((each) => each > line) ?? []);
    const next = Math.min(...later);
    if (around && next > around.proto.lastLine) return around.lines.at(-1) ?? line;
    return later.length > 0 ? next : line;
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
