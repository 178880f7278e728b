// A whole function as JavaScript: the plain form inside the maker of its closures, its trial, its twin and its flat form.
import type { Proto } from "../../bytecode.ts";
import { FRAME_OVERHEAD, INNARDS, LUA_FUNCTION_NAME, ON_HEAP, STACK_LIMIT } from "../convention.ts";
import { REVEAL } from "../trial.ts";
import { Body } from "./body.ts";
import { mayRecurse } from "./calls.ts";
import { hasFlatForm } from "./recursion.ts";
import type { Unit } from "./unit.ts";
import type { Scope } from "./variables.ts";
import type { Wait } from "./wait-sites.ts";
import { type Surroundings, Writer } from "./writer.ts";

function names(prefix: string, from: number, to: number): string[] {
  return Array.from({ length: to - from }, (_, offset) => `${prefix}${from + offset}`);
}

function upvalueNames(proto: Proto): string[] {
  return names("u", 0, proto.upvalues.length);
}

function parameterNames(proto: Proto): string[] {
  return names("r", 0, proto.parameterCount);
}

function ownVariables({ proto, temporaries }: Writer): string[] {
  return [...new Set([...names("r", proto.parameterCount, proto.registerCount), ...temporaries])];
}

function statements(writer: Writer): string {
  // Recursion can go on for ever with no loop in it.
  writer.countsAtStart = writer.form === "twin" || mayRecurse(writer.proto);
  const code = new Body(writer).translate();
  if (writer.entry !== undefined) return code;
  return `${writer.countsAtStart ? "turn();" : ""}${writer.declare(-1, 0)}${code}`;
}

/** `onError` finds the error in `e`. Few functions raise their own, and the shorter form is inlined more often. */
function guarded({ temporaries, place, form }: Writer, code: string, onError: string): string {
  const attempt = temporaries.has("e")
    ? `E:try{${code}}catch(thrown){e=thrown}${onError}`
    : `try{${code}}catch(e){${onError}}`;
  if (!place) return attempt;
  const takePlace = form === "twin" ? "" : `const ${place} = S.trail.length;`;
  return `${takePlace} try { ${attempt} } finally { S.trail.length = ${place} }`;
}

function frameSize({ proto, temporaries }: Writer): number {
  return FRAME_OVERHEAD + 2 * proto.registerCount + temporaries.size;
}

/** What a plain function passes to its trial, and that to its twin. */
function inputs(proto: Proto): string[] {
  return [...upvalueNames(proto), ...parameterNames(proto), ...(proto.isVararg ? ["v"] : [])];
}

/** The upvalue through which an unboxed `local function` sees itself, or -1. */
function ownUpvalue(proto: Proto, { upvalues }: Scope): number {
  return upvalues.findIndex(
    ({ definedAt, boxed }, at) => !boxed && proto.upvalues[at].fromRegister && definedAt === proto.madeAt,
  );
}

/** `(upvalues...) => closure`, without the word `function` and its name. */
export function makerCode(proto: Proto, unit: Unit, surroundings: Surroundings): string {
  const writer = new Writer(proto, unit, surroundings, "plain");
  const routine = surroundings.routine(proto, unit);
  const upvalues = upvalueNames(proto);
  const code = statements(writer);
  const own = ownUpvalue(proto, writer.scope);
  const closure = `function ${LUA_FUNCTION_NAME}(${["d", ...parameterNames(proto), ...(proto.isVararg ? ["...v"] : [])]}){
${own < 0 ? "" : `const u${own}=${LUA_FUNCTION_NAME};`}if(d>${STACK_LIMIT})return ${routine}.trial(${["d", ...inputs(proto), ...(hasFlatForm(proto) ? [LUA_FUNCTION_NAME] : [])]});
d+=${frameSize(writer)};var p=0,${ownVariables(writer)};${guarded(writer, code, `throw leaving(S,e,${routine}.proto,p)`)}}`;
  if (!surroundings.live || proto.hidden) return `(${upvalues}){return ${closure}}`;
  return `(${upvalues}){const f=${closure};f.${INNARDS}={routine:${routine},upvalues:[${upvalues}]};return f}`;
}

/** A function of the depth and the inputs, with the names of the variables that it passes on if it gives up. */
export function trialCode(proto: Proto, unit: Unit, surroundings: Surroundings): { code: string; variables: string[] } {
  const writer = new Writer(proto, unit, surroundings, "trial");
  const routine = surroundings.routine(proto, unit);
  const body = statements(writer);
  const variables = [...inputs(proto), ...ownVariables(writer)];
  const onError = `if(e===P)return giveUp(S,${routine},p,[${variables}]);throw leaving(S,e,${routine}.proto,p)`;
  const isFlat = hasFlatForm(proto) && !writer.place;
  const code = `function(${["d", ...inputs(proto), "self"]}){
${isFlat ? `if(d<${ON_HEAP})return ${routine}.flat(${["self", ...inputs(proto)]});` : ""}
if(!mayTry(S,d,${routine}))return d===${REVEAL}?[${[routine, ...upvalueNames(proto)]}]:handOver(S,d,${routine}.twin(${inputs(proto)}));
d+=${frameSize(writer)};var p=0,${ownVariables(writer)};${guarded(writer, body, onError)}}`;
  return { code, variables };
}

/** A function of the closure and the inputs. */
export function flatCode(proto: Proto, unit: Unit, surroundings: Surroundings): string {
  const writer = new Writer(proto, unit, surroundings, "flat");
  const leave = (site: string): string => `e = leaving(S, e, ${surroundings.routine(proto, unit)}.proto, ${site});`;
  const body = statements(writer);
  const onError = `${leave("p")} while (returns.length > 0) ${leave("returns.pop() >> 1")} throw e`;
  return `function(${["self", ...inputs(proto)]}) {
    const d = ${ON_HEAP}, saved = [], returns = [];
    var top = 0, p = 0, ${ownVariables(writer)};
    ${guarded(writer, body, onError)}
  }`;
}

/** Where a twin takes over from a trial, and the names of what it is given. */
export interface Takeover {
  pc: number;
  variables: string[];
}

/** `translate` gives the statements. `parameters` is asked afterwards, when the variables are known. */
function generator(writer: Writer, translate: () => string, parameters: () => string[]): string {
  const { proto, surroundings, unit } = writer;
  const routine = surroundings.routine(proto, unit);
  let onError = `e=leaving(S,e,${routine}.proto,p);`;
  let call = "";
  if (surroundings.live) {
    // `C` stands for this call in the debugger, which may stop here to show an error while its locals still exist.
    call = `const C=[${[routine, ...upvalueNames(proto)]}];`;
    const boxes = new Set(writer.scope.locals.filter(({ boxed }) => boxed).map(({ register }) => register));
    const slots = names("r", 0, proto.registerCount).map((name, at) =>
      boxes.has(at) ? `[${name},${writer.temporary(`b${at}`)}]` : `[${name}]`,
    );
    onError += `if(S.debugger!==undefined&&(x=S.debugger.failed(C,e,p,[${slots}])))yield[C,x];`;
  }
  const code = translate();
  const given = parameters();
  const locals = ["p=0", ...ownVariables(writer).filter((name) => !given.includes(name))];
  return `function*(${given}){const d=${ON_HEAP};${call}var ${locals};${guarded(writer, code, `${onError}throw e`)}}`;
}

/** A generator function of the inputs or, to take over from a trial, of what it awaits and the trial's variables. */
export function twinCode(proto: Proto, unit: Unit, surroundings: Surroundings, takeover?: Takeover): string {
  const writer = new Writer(proto, unit, surroundings, "twin", takeover?.pc);
  const parameters = takeover ? ["awaited", ...takeover.variables] : inputs(proto);
  return generator(
    writer,
    () => statements(writer),
    () => parameters,
  );
}

export interface Resumable {
  code: string;
  /** The first is `entry`, which takes a wait's. */
  parameters: string[];
  waits: (Wait & { entry: number })[];
}

/** A generator function that starts at any of the places where the function can wait. */
export function resumableCode(proto: Proto, unit: Unit, surroundings: Surroundings): Resumable {
  const writer = new Writer(proto, unit, surroundings, "twin");
  const body = new Body(writer);
  // The boxes of its parameters are among its variables, though it never makes them.
  writer.declare(-1, 0);
  const parameters = (): string[] => ["entry", ...inputs(proto), ...ownVariables(writer)];
  const code = generator(writer, () => body.translate(true), parameters);
  const waits = [...writer.waitSites.waits.values()].map((wait) => ({
    ...wait,
    entry: body.entries.get(wait.key) as number,
  }));
  return { code, parameters: parameters(), waits };
}
