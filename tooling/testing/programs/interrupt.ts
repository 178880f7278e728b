// Runs generated programs with their state saved, restored and moved to another machine between any two lines of the log.
import { Keeper } from "../../../engine/lua/snapshot/keeper.ts";
import type { Snapshot } from "../../../engine/lua/snapshot/snapshot.ts";
import { BareLua } from "../lua.ts";
import { METAMETHODS } from "./expressions.ts";
import { PRELUDE } from "./prelude.ts";
import { randomProgram } from "./program.ts";

/** `advance()` runs the program up to its next `show`. The program's own coroutines may be anywhere by then. */
const DRIVER = `
local show, outer = show
function _G.show(...)
  show(...)
  if coroutine.running() == outer and coroutine.isyieldable() then coroutine.yield() end
  return ...
end
function begin(program) outer = coroutine.create(program) end
function advance()
  local ok, problem = coroutine.resume(outer)
  if not ok then console.log(type(problem) == "string" and problem or type(problem)) end
  if coroutine.status(outer) == "dead" then console.log("the end") end
end`;

/** Each step is played several times and then moved, so a program is followed only this far. */
const MOST_STEPS = 40;

export class KeptLua extends BareLua {
  readonly keeper: Keeper;

  constructor(live = false) {
    super({ inspectable: true, keepsStates: true, live });
    const state = Object.assign({}, ...this.devices.map((device) => device.state));
    this.keeper = new Keeper(this.lua, { state, sourceOf: () => undefined });
  }
}

export function begin<T extends BareLua>(machine: T, program: string): T {
  machine.restart().run(`${PRELUDE}${METAMETHODS}${DRIVER}`);
  machine.run(`begin(function(...)\n${program}\nend)`);
  return machine;
}

function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}

/** Gives what went wrong, if anything did, and how many steps were played. */
function interrupt(plain: BareLua, machines: KeptLua[], program: string): { problem?: string; steps: number } {
  begin(plain, program);
  begin(machines[0], program);
  const sinceMove: Snapshot[] = [];
  for (let steps = 1; ; steps++) {
    const [here, other] = machines;
    const { history } = here.keeper;
    const expected = plain.run("advance()").join("\n");
    const before = history.save();
    const first = here.run("advance()").join("\n");
    const trace = here.keeper.trace();
    history.restore(before);
    const second = here.run("advance()").join("\n");
    sinceMove.push(before);
    const after = history.save();
    const brief = here.keeper.compareReplay(sinceMove[0], () => here.run("advance() ".repeat(sinceMove.length)), true);
    history.release(after);
    if (first !== expected || second !== expected) return { steps, problem: `${expected} | ${first} | ${second}` };
    const difference = brief.difference ?? here.keeper.difference(trace);
    if (difference) return { steps, problem: `a replay differs at ${JSON.stringify(difference)}` };
    const hasEnded = expected.endsWith("the end") || steps === MOST_STEPS;
    if (hasEnded || steps % 3 === 0) for (const snapshot of sinceMove.splice(0)) history.release(snapshot);
    if (hasEnded) return { steps };
    // Not at every step, so that frames also go on where they were restored.
    if (steps % 3 !== 0) continue;
    const bytes = here.keeper.toBytes();
    other.keeper.load(bytes);
    if (!sameBytes(other.keeper.toBytes(), bytes)) return { steps, problem: "a loaded state is written differently" };
    machines.reverse();
  }
}

export function interruptPrograms(firstSeed: number, count: number): { problems: string[]; steps: number } {
  const plain = new BareLua();
  // Code that can be reloaded is translated differently, and must have the same states.
  const machines = [new KeptLua(), new KeptLua(true)];
  const result = { problems: [] as string[], steps: 0 };
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    try {
      const { problem, steps } = interrupt(plain, machines, randomProgram(seed));
      if (problem) result.problems.push(`program ${seed}, step ${steps}: ${problem}`);
      result.steps += steps;
    } catch (thrown) {
      result.problems.push(`program ${seed}: ${thrown instanceof Error ? thrown.stack : thrown}`);
    }
  }
  return result;
}
