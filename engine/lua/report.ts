// Words an uncaught error for people.
import type { ErrorReport, LuaError } from "./errors.ts";
import type { Lua } from "./lua.ts";
import { numberToText } from "./numbers.ts";
import { fromLuaString, toMessage } from "./strings.ts";
import { metafield } from "./text.ts";
import type { LuaValue } from "./values.ts";
import type { Watchdog } from "./watchdog.ts";

function describe(value: LuaValue, lua: Lua, watchdog: Watchdog): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return numberToText(value);
  const handler = metafield(lua, value, "__tostring");
  const unnamed = `(the error is a ${lua.typeOf(value)} value)`;
  if (handler === undefined) return unnamed;
  watchdog.start();
  try {
    const [text] = lua.call(handler, value);
    return typeof text === "string" ? text : unnamed;
  } catch {
    // The first error is the one to show.
    return unnamed;
  } finally {
    watchdog.stop();
  }
}

export function reportOf(error: LuaError, lua: Lua, watchdog: Watchdog): ErrorReport {
  const [top] = error.frames;
  const text = describe(error.value, lua, watchdog);
  const message = top && error.position === "added" ? text.slice(`${top.file}:${top.line}: `.length) : text;
  const traceback = error.frames.flatMap(({ file, line, name }) => (name ? [`${file}:${line}: in ${name()}`] : []));
  if (error.framesLeftOut > 0) traceback.push(`and ${error.framesLeftOut} more`);
  return {
    file: top && fromLuaString(top.file),
    line: top?.line,
    message: toMessage(message),
    traceback: traceback.map(fromLuaString),
  };
}
