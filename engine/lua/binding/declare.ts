// How a library's members are declared. These only give `run` the types of its parameters.
import type { Callable, Constant, NativeFunction, NativeResult, Param, ScriptedFunction, Signature } from "../lua.ts";

export type Params = readonly Param<unknown>[];
export type ValuesOf<P extends Params> = { -readonly [K in keyof P]: P[K] extends Param<infer T> ? T : never };
type Run<P extends Params> = (...values: ValuesOf<P>) => NativeResult;

/** A function written in TypeScript. Keep `run` to one call: the algorithm belongs in a file of its own. */
export function native<const P extends Params>(declared: Signature & { params: P; run: Run<P> }): NativeFunction {
  return { kind: "native", ...declared, run: declared.run as Callable["run"] };
}

/** A native without a page in the reference: a helper of a scripted function, or something for `lua.bind`. */
export function callable<const P extends Params>(params: P, run: Run<P>): Callable {
  return { params, run: run as Callable["run"] };
}

/** A function written in Lua. Its `params` only document it. */
export function scripted(declared: Omit<ScriptedFunction, "kind">): ScriptedFunction {
  return { kind: "scripted", ...declared };
}

export function constant(declared: Omit<Constant, "kind">): Constant {
  return { kind: "constant", ...declared };
}
