// Runs generated programs on both tiers.
import { BareLua, type BareOptions } from "../lua.ts";
import { METAMETHODS } from "./expressions.ts";
import { PRELUDE } from "./prelude.ts";
import { randomProgram } from "./program.ts";

export interface Difference {
  seed: number;
  program: string;
  compiled: string;
  fengari: string;
}

export interface Comparison {
  differences: Difference[];
  /** Lines that the programs logged, and programs that did not compile: signs of whether they test anything. */
  lines: number;
  malformed: number;
}

function prepared(options: BareOptions): BareLua {
  const lua = new BareLua(options);
  lua.run(PRELUDE + METAMETHODS);
  return lua;
}

/** The log and then the error. */
function outcome(lua: BareLua, program: string): string[] {
  const { log, error = "no error" } = lua.attempt(program);
  return [...log, error];
}

export function compareTiers(firstSeed: number, count: number): Comparison {
  const oracle = prepared({ tier: "fengari" });
  // Code that can be reloaded is translated differently.
  const translators = [prepared({ tier: "compiled" }), prepared({ tier: "compiled", live: true })];
  const result: Comparison = { differences: [], lines: 0, malformed: 0 };
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const program = randomProgram(seed);
    const expected = outcome(oracle, program);
    const actual = outcome(translators[seed % 2], program);
    const at = expected.findIndex((line, index) => line !== actual[index]);
    // A recursion may be entered again from its own bottom, and the interpreter's stack is the smaller.
    if (at >= 0 && !expected[at].includes("stack overflow"))
      result.differences.push({ seed, program, compiled: actual[at], fengari: expected[at] });
    result.lines += expected.length - 1;
    if (!/traceback|^no error$/.test(expected[expected.length - 1])) result.malformed++;
  }
  return result;
}
