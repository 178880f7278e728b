// What a sealed console can give of Lua's `debug`.

import { native } from "../binding/declare.ts";
import { any, checkNumber, optional, rest, table } from "../binding/params.ts";
import type { Proto } from "../bytecode.ts";
import { type Frame, LuaFault } from "../errors.ts";
import type { Library, Lua } from "../lua.ts";
import { definedName, describeFunction } from "../naming.ts";
import { checkStringLength } from "../strings.ts";
import { rawToString } from "../text.ts";
import { TRACEBACK_LENGTH } from "../traceback.ts";
import type { LuaTable, LuaValue } from "../values.ts";
import { debugSurvey } from "./debug-use.ts";

const OF_NATIVE = { what: "C", source: "=[C]", short_src: "[C]", linedefined: -1, lastlinedefined: -1, isvararg: true };

function describe(lua: Lua, proto: Proto | undefined, line = -1): LuaTable {
  if (!proto || proto.hidden) return lua.from({ ...OF_NATIVE, currentline: -1, namewhat: "", nparams: 0, nups: 0 });
  const name = definedName(proto)?.replace(/.*\./, "");
  return lua.from({
    what: proto.parent ? "Lua" : "main",
    source: `@${proto.file}`,
    short_src: proto.file,
    linedefined: proto.firstLine,
    lastlinedefined: proto.lastLine,
    isvararg: !!proto.isVararg,
    currentline: line,
    name,
    namewhat: name ? "local" : "",
    nparams: proto.parameterCount,
    nups: proto.upvalues.length,
  });
}

function getInfo(lua: Lua, which: LuaValue): LuaValue {
  if (lua.isFunction(which)) return describe(lua, lua.protoOf(which));
  const level = Math.trunc(checkNumber("level", which, lua));
  if (!(level >= 1)) return level === 0 ? describe(lua, undefined) : undefined;
  const call = lua.calls(level)[level - 1];
  return call && describe(lua, call.proto, call.proto.lines[call.pc]);
}

function framesFrom(lua: Lua, level: number): Frame[] {
  const calls = lua.calls(level + TRACEBACK_LENGTH).slice(level - 1);
  return calls.map(({ proto, pc }) => ({
    file: proto.file,
    line: proto.lines[pc],
    name: () => describeFunction(proto),
  }));
}

/** The calls that an error came through are gone by the time that it is caught, but it has kept a note of them. */
function traceback(lua: Lua, values: LuaValue[]): LuaValue {
  const thread = lua.typeOf(values[0]) === "thread" ? values.shift() : undefined;
  const [message, level = 1] = values;
  if (message !== undefined && typeof message !== "string" && typeof message !== "number") return message;
  const isOther = thread !== undefined && thread !== lua.call(lua.original("coroutine.running"))[0];
  const error = isOther ? (lua.caught?.thread === thread ? lua.caught.error : undefined) : lua.handling;
  const first = Math.max(Math.trunc(checkNumber("level", level, lua)) || 1, 1);
  const frames = error?.frames ?? (isOther ? [] : framesFrom(lua, first));
  const lines = frames
    .slice(0, TRACEBACK_LENGTH)
    .map(({ file, line, name }) => `\n\t${file}:${line}: in ${name?.() ?? "?"}`);
  const more = frames.length > TRACEBACK_LENGTH || error?.framesLeftOut ? "\n\t..." : "";
  const head = message === undefined ? "" : `${rawToString(lua, message)}\n`;
  checkStringLength(head.length);
  return `${head}stack traceback:${lines.join("")}${more}`;
}

/** `sources` gives the game's files. */
export function debugLibrary(lua: Lua, sources: () => ReadonlyMap<string, string>): Library {
  const survey = debugSurvey(lua);
  return {
    name: "debug",
    doc: 'Where the game is in its own code. In a game that uses `debug` as a flag of its own, this is only `require("debug")`.',
    members: [
      native({
        name: "getinfo",
        doc: "Describes a function, or the call at a level: 1 is the function that asks, and 2 its caller. The engine's own functions are no level. It gives `short_src`, `currentline`, `name`, `what`, `source`, `linedefined`, `lastlinedefined`, `nparams`, `isvararg` and `nups`, or nil past the last level.",
        params: [{ ...any("level"), type: "integer|function" }, optional({ ...any("what"), type: "string" })],
        returns: "table?",
        example: 'local here = debug.getinfo(1)\nconsole.log(here.short_src .. ":" .. here.currentline)',
        locates: true,
        run: (which) => getInfo(lua, which),
      }),
      native({
        name: "getmetatable",
        doc: "A value's metatable, whatever its `__metatable` field says. The engine's own objects give nil.",
        params: [any("value")],
        returns: "table?",
        example: "assert(debug.getmetatable(setmetatable({}, { __metatable = 1 })).__metatable == 1)",
        run: (value) => (lua.isLocked(value) ? undefined : lua.getMetatable(value)),
      }),
      native({
        name: "setmetatable",
        doc: "Sets or removes a table's metatable, even a protected one, and returns the table.",
        params: [table("t"), optional(table("metatable"))],
        returns: "table",
        example: "local point = debug.setmetatable({}, { __index = { x = 0 } })",
        run: (target, metatable) => {
          if (lua.isLocked(target)) throw new LuaFault("cannot change a protected metatable");
          lua.setMetatable(target, metatable);
          return target;
        },
      }),
      native({
        name: "traceback",
        doc: "`traceback([coroutine,] message, level)` is the message, then the calls in progress. In a handler of `xpcall`, or for a coroutine that has failed, they are those that led to the error.",
        params: [rest()],
        returns: "string",
        example: 'local ok, problem = xpcall(function() error("no level") end, debug.traceback)\nconsole.log(problem)',
        locates: true,
        run: (values) => traceback(lua, values),
      }),
    ],
    opened() {
      const { isFlag, readsCalls } = survey(sources());
      lua.tracesCalls = readsCalls;
      if (isFlag) lua.set(lua.globals, "debug", undefined);
    },
  };
}
