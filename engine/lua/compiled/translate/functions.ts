// A whole function as JavaScript: the plain form inside the maker of its closures, and its twin.
import { Op, type Proto } from "../../bytecode.ts";
import { FRAME_OVERHEAD, LUA_FUNCTION_NAME, ON_HEAP, STACK_LIMIT } from "../convention.ts";
import { Body } from "./body.ts";
import type { Unit } from "./unit.ts";
import type { Scope } from "./variables.ts";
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

function guardedBody(writer: Writer, onError: string): string {
  const { proto } = writer;
  const code = writer.declare(-1, 0) + new Body(writer).translate();
  const locals = new Set([...names("r", proto.parameterCount, proto.registerCount), ...writer.temporaries]);
  // Recursion can go on for ever with no loop in it.
  const mayRecurse = proto.code.some(({ opcode }) => opcode === Op.Call || opcode === Op.TailCall);
  const start = mayRecurse || writer.isTwin ? "turn();" : "";
  return `let p=0,${[...locals]};try{${start}${code}}catch(e){${onError}}`;
}

/** The upvalue through which an unboxed `local function` sees itself, or -1. */
function ownUpvalue(proto: Proto, { upvalues }: Scope): number {
  return upvalues.findIndex(
    ({ definedAt, boxed }, at) => !boxed && proto.upvalues[at].fromRegister && definedAt === proto.madeAt,
  );
}

/** `(upvalues...) => closure`, without the word `function` and its name. */
export function makerCode(proto: Proto, unit: Unit, surroundings: Surroundings): string {
  const writer = new Writer(proto, unit, surroundings, false);
  const routine = surroundings.routine(proto, unit);
  const upvalues = upvalueNames(proto);
  const parameters = parameterNames(proto);
  const body = guardedBody(writer, `throw leaving(S,e,${routine}.proto,p)`);
  const own = ownUpvalue(proto, writer.scope);
  const twin = `handOver(S,d,${routine}.twin(${[...upvalues, ...parameters, ...(proto.isVararg ? ["v"] : [])]}))`;
  const frame = FRAME_OVERHEAD + 2 * proto.registerCount + writer.temporaries.size;
  const closure = `function ${LUA_FUNCTION_NAME}(${["d", ...parameters, ...(proto.isVararg ? ["...v"] : [])]}){
${own < 0 ? "" : `const u${own}=${LUA_FUNCTION_NAME};`}if(d>${STACK_LIMIT})return ${twin};d+=${frame};${body}}`;
  if (!surroundings.live || proto.hidden) return `(${upvalues}){return ${closure}}`;
  return `(${upvalues}){const f=${closure};f.innards={routine:${routine},upvalues:[${upvalues}]};return f}`;
}

/** A generator function of the upvalues, the parameters and the array of varargs. */
export function twinCode(proto: Proto, unit: Unit, surroundings: Surroundings): string {
  const writer = new Writer(proto, unit, surroundings, true);
  const routine = surroundings.routine(proto, unit);
  const upvalues = upvalueNames(proto);
  let onError = `e=leaving(S,e,${routine}.proto,p);`;
  let call = "";
  if (surroundings.live) {
    // `C` stands for this call in the debugger, which may stop here to show an error while its locals still exist.
    call = `const C=[${[routine, ...upvalues]}];`;
    const boxes = new Set(writer.scope.locals.filter(({ boxed }) => boxed).map(({ register }) => register));
    const slots = names("r", 0, proto.registerCount).map((name, at) =>
      boxes.has(at) ? `[${name},${writer.temporary(`b${at}`)}]` : `[${name}]`,
    );
    onError += `if(S.debugger!==undefined&&(x=S.debugger.failed(C,e,p,[${slots}])))yield[C,x];`;
  }
  const body = guardedBody(writer, `${onError}throw e`);
  return `function*(${[...upvalues, ...parameterNames(proto), "v"]}){const d=${ON_HEAP};${call}${body}}`;
}
