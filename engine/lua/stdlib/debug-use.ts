// What a game's files do with `debug`, read from their bytecode before any of them runs.
import { constantString, Op, type Proto } from "../bytecode.ts";
import { LuaError } from "../errors.ts";
import type { Lua } from "../lua.ts";
import { definedName, likelyOrigin } from "../naming.ts";
import { toLuaString } from "../strings.ts";

export interface DebugUse {
  /** Whether `debug` is the game's own flag, as in `if debug then`, which the library would turn on for good. */
  isFlag: boolean;
  /** Whether the game may ask which calls are in progress. */
  readsCalls: boolean;
}

interface FileUse {
  source: string;
  isFlag: boolean;
  /** The names of the functions that ask about calls: undefined for one that has none. */
  readers: (string | undefined)[];
}

const MENTIONS = /\b(?:debug|getinfo|traceback)\b/;
const READERS = new Set<string | undefined>(["getinfo", "traceback"]);

function functionsIn(proto: Proto): Proto[] {
  return [proto, ...proto.children.flatMap(functionsIn)];
}

/** Whether the value made at `pc` is the handler of an `xpcall`, which is given the error's own traceback. */
function isHandler(proto: Proto, pc: number): boolean {
  const callee = proto.code[pc].A - 2;
  return callee >= 0 && likelyOrigin(proto, callee, pc)?.name === "xpcall";
}

function readsCalls(proto: Proto): boolean {
  const handles = proto.parent !== undefined && isHandler(proto.parent, proto.madeAt);
  return proto.code.some(({ opcode, C, Bx }, pc) => {
    const reads = opcode === Op.GetField || opcode === Op.GetUpvalueField || opcode === Op.Self;
    const name = opcode === Op.LoadConstant ? proto.constants[Bx] : reads ? constantString(proto, C) : undefined;
    // A string may be code for `load`.
    if (typeof name !== "string" || !(READERS.has(name) || /debug\.(?:getinfo|traceback)/.test(name))) return false;
    return name !== "traceback" || !(handles || isHandler(proto, pc));
  });
}

/** A file that indexes `debug` means the library even where it tests it, as in `debug and debug.traceback`. */
function usesAsFlag(functions: readonly Proto[]): boolean {
  let [tests, indexes] = [false, false];
  for (const proto of functions) {
    for (const [pc, { opcode, A, C }] of proto.code.entries()) {
      if (opcode !== Op.GetUpvalueField || constantString(proto, C) !== "debug") continue;
      const next = proto.code[pc + 1];
      indexes ||= next.opcode === Op.GetField && next.B === A;
      if (next.opcode === Op.Test) tests ||= next.A === A;
      else if ([Op.TestSet, Op.Not, Op.Equal].includes(next.opcode)) tests ||= next.B === A;
    }
  }
  return tests && !indexes;
}

function useIn(lua: Lua, path: string, source: string): FileUse {
  let functions: Proto[] = [];
  try {
    if (MENTIONS.test(source)) functions = functionsIn(lua.check(source, toLuaString(path)));
  } catch (thrown) {
    // It is reported if the game ever loads the file.
    if (!(thrown instanceof LuaError)) throw thrown;
  }
  const readers = functions.filter(readsCalls).map((proto) => definedName(proto)?.replace(/.*\./, ""));
  return { source, isFlag: usesAsFlag(functions), readers };
}

/** A library often has one function that asks, such as `lume.trace`. Unless it is named again, nothing calls it. */
function mayBeCalled(name: string | undefined, files: readonly FileUse[]): boolean {
  if (name === undefined || !/^[a-z]\w*$/i.test(name)) return true;
  const word = new RegExp(`\\b${name}\\b`, "g");
  return files.flatMap(({ source }) => source.match(word) ?? []).length > 1;
}

/** Makes a function that surveys a game's sources. It reads again only those that have changed. */
export function debugSurvey(lua: Lua): (sources: ReadonlyMap<string, string>) => DebugUse {
  const known = new Map<string, FileUse>();
  return (sources) => {
    const files = [...sources].map(([path, source]) => {
      if (known.get(path)?.source !== source) known.set(path, useIn(lua, path, source));
      return known.get(path) as FileUse;
    });
    return {
      isFlag: files.some(({ isFlag }) => isFlag),
      readsCalls: files.some(({ readers }) => readers.some((name) => mayBeCalled(name, files))),
    };
  };
}
