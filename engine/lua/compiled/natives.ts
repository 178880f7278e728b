// Binds natives for the compiled tier. Each gets a function written for its own parameters, so that a call is a direct
// JavaScript call that allocates nothing. The steps are those of `readArguments`.
import { nameFault } from "../binding/arguments.ts";
import type { Callable, Param } from "../lua.ts";
import { NATIVE_COST } from "../watchdog.ts";
import type { Callee, Core } from "./convention.ts";

type Maker = (core: Core, blame: (thrown: unknown) => unknown, run: Callable["run"], ...rest: unknown[]) => Callee;

function argumentOf({ takes, whenOmitted }: Param<unknown>, at: number): string {
  if (takes === "rest") return "rest";
  // `depth` is the first of JavaScript's arguments.
  if (takes === "count") return "arguments.length-1";
  const read = `read${at}(a${at},S)`;
  return whenOmitted ? `arguments.length>${at + 1}?${read}:omitted${at}` : read;
}

/** Only the kinds of the parameters go into the code: no name or other text does. */
function makerSource(params: Callable["params"]): string {
  const fixed = params.filter(({ takes }) => takes === "one").length;
  const own = ["d", ...Array.from({ length: fixed }, (_, at) => `a${at}`)];
  if (params.some(({ takes }) => takes === "rest")) own.push("...rest");
  const given = params.flatMap((_, at) => [`read${at}`, `omitted${at}`]);
  const call = `run(${params.map((param, at) => argumentOf(param, at))})`;
  return `function(${["S", "blame", "run", ...given]}){return function(${own}){
S.count=1;W.spend(${NATIVE_COST});
try{return ${call}}catch(e){throw blame(e)}}}`;
}

function compileMakers(core: Core, sources: string[]): Maker[] {
  return new Function("W", `"use strict";return[${sources}]`)(core.watchdog);
}

function make(core: Core, maker: Maker, name: string, { params, run }: Callable): Callee {
  const blame = (thrown: unknown): unknown => nameFault(thrown, name, params);
  return maker(core, blame, run, ...params.flatMap(({ read, whenOmitted }) => [read, whenOmitted?.value]));
}

/** For the libraries: each function has code of its own, which the JIT specialises to it. */
export function bindEach(core: Core, natives: readonly [string, Callable][]): Callee[] {
  const makers = compileMakers(
    core,
    natives.map(([, { params }]) => makerSource(params)),
  );
  return natives.map(([name, native], at) => make(core, makers[at], name, native));
}

/** For functions made while a game runs, which must be cheap to make: those with like parameters share their code. */
export function sharedBinder(core: Core): (name: string, native: Callable) => Callee {
  const makers = new Map<string, Maker>();
  return (name, native) => {
    let kinds = "";
    for (const { takes, whenOmitted } of native.params) kinds += whenOmitted ? "?" : takes;
    if (!makers.has(kinds)) makers.set(kinds, compileMakers(core, [makerSource(native.params)])[0]);
    return make(core, makers.get(kinds) as Maker, name, native);
  };
}
