// Source to bytecode, by fengari's compiler, for both tiers.
import type { LClosure, LexState, RawProto, State } from "fengari/src/*";
import { type Literal, type Local, Op, type Proto } from "../bytecode.ts";
import { LuaError } from "../errors.ts";
import type { Dialect } from "../lua.ts";
import { fromLuaString, luaStringToBytes, toLuaString } from "../strings.ts";
import { asLuaError } from "../traceback.ts";
import { api, calls, lexer, STATUS, states, textOf, unwrap } from "./internals.ts";

/** Two ways to give a chunk no name, since fengari would cut a long one short. The lexer tells the dialect by which. */
const EMPTY_NAMES: Record<Dialect, string> = { mote: "=", tiny: "@" };
const NEW_OPERATORS = new Set(
  [..."&|~"]
    .map((sign) => sign.charCodeAt(0))
    .concat(["TK_IDIV", "TK_SHL", "TK_SHR"].map((name) => lexer.RESERVED[name])),
);

const LAST_ASCII = 0x7f;
const LAST_BYTE = 0xff;

const readToken = lexer.luaX_next;
lexer.luaX_next = (state) => {
  readToken(state);
  if (NEW_OPERATORS.has(state.t.token) && textOf(state.source) === EMPTY_NAMES.tiny) {
    lexer.luaX_syntaxerror(state, luaStringToBytes("text given to load cannot use the operators of Lua 5.3"));
  }
  if (state.t.token > LAST_ASCII && state.t.token <= LAST_BYTE) refuseCharacter(state);
};

/** Pasted text brings curly quotes and no-break spaces. Of such a character, fengari would show only the first byte. */
function refuseCharacter(state: LexState): never {
  const { t, current, z } = state;
  const [character] = fromLuaString(String.fromCharCode(t.token, current, ...z.buffer.subarray(z.off, z.off + 2)));
  const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  // With no token, the lexer adds no "near".
  t.token = 0;
  const problem = `unexpected character '${character}' (U+${code}) outside a string`;
  return lexer.luaX_syntaxerror(state, luaStringToBytes(toLuaString(problem)));
}

export interface Chunk {
  proto: Proto;
  closure: LClosure;
}

function localsOf(raw: RawProto): Local[] {
  const inScope: Local[] = [];
  return raw.locvars.map(({ varname, startpc, endpc }) => {
    while (inScope.length > 0 && inScope[inScope.length - 1].end <= startpc) inScope.pop();
    const local = { name: textOf(varname), register: inScope.length, start: startpc, end: endpc };
    inScope.push(local);
    return local;
  });
}

function describe(raw: RawProto, file: string, hidden: boolean, parent?: Proto): Proto {
  const proto: Proto = {
    file,
    hidden,
    parent,
    madeAt: -1,
    children: [],
    firstLine: raw.linedefined,
    lastLine: raw.lastlinedefined,
    parameterCount: raw.numparams,
    isVararg: raw.is_vararg,
    registerCount: raw.maxstacksize,
    code: raw.code,
    lines: raw.lineinfo,
    constants: raw.k.map(unwrap) as Literal[],
    locals: localsOf(raw),
    upvalues: raw.upvalues.map(({ name, instack, idx }) => ({
      name: textOf(name),
      fromRegister: !!instack,
      index: idx,
    })),
  };
  proto.children = raw.p.map((child) => describe(child, file, hidden, proto));
  for (const [pc, { opcode, Bx }] of raw.code.entries()) if (opcode === Op.Closure) proto.children[Bx].madeAt = pc;
  return proto;
}

function syntaxError(problem: unknown, file: string): unknown {
  if (typeof problem !== "string") return asLuaError(problem) ?? problem;
  // With no integers, fengari writes line 12 as 12.0. What follows "near" is the game's own text.
  const message = problem.replace(/^.*?(?= near |$)/s, (words) => words.replace(/(\d)\.0\b/g, "$1"));
  const [, line = "1", reason = message] = /^:(\d+): (.*)$/s.exec(message) ?? [];
  const error = new LuaError(`${file}:${line}: ${reason}`);
  error.position = "added";
  error.frames.push({ file, line: Number(line) });
  return error;
}

/** A state in which whatever JavaScript throws becomes the value of a Lua error. */
export function newState(): State {
  const L = states.lua_newstate();
  L.l_G.atnativeerror = () => 1;
  return L;
}

/** Throws a `LuaError` if the source does not compile. Binary chunks are refused: they could hold any bytecode. */
export function parse(L: State, source: string, file: string, hidden: boolean, dialect: Dialect = "mote"): Chunk {
  const pieces = source ? [luaStringToBytes(source)] : [];

  const status = api.lua_load(L, () => pieces.pop() ?? null, null, EMPTY_NAMES[dialect], "t");
  const result: unknown = unwrap(L.stack[L.top - 1]);
  calls.adjust_top(L, L.top - 1);
  if (status !== STATUS.LUA_OK) throw syntaxError(result, file);
  const closure = result as LClosure;
  return { proto: describe(closure.p, file, hidden), closure };
}
