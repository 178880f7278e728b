import { Op, type Proto } from "../../../engine/lua/bytecode.ts";
import { type ErrorReport, LuaError } from "../../../engine/lua/errors.ts";
import { newState, parse } from "../../../engine/lua/interpreter/parse.ts";
import { fromLuaString, toLuaString } from "../../../engine/lua/strings.ts";
import { findLoads, type Load, type Loads } from "./loads.ts";
import { ANY_TEXT } from "./values.ts";

/** Not the bare name, which is how a global or a field is read. */
const MENTIONS_LOADER = /\b(require|dofile|loadfile)\W/;
/** Part of some code, such as the start of `"return require('" .. name .. "')"`. */
const STARTS_A_CALL = /\b(require|dofile|loadfile)\s*(\(\s*)?(["'[]|%[sq]|\($)/;

/** What compiling a file shows. */
export interface Survey {
  /** Why it does not compile. */
  error?: ErrorReport;
  found: Loads;
  /** What its strings would load, if they were given to `load`. */
  inStrings: Load[];
}

function syntaxReport({ value, frames }: LuaError, file: string): ErrorReport {
  const line = frames[0]?.line;
  return { file, line, message: fromLuaString(String(value)).replace(`${file}:${line}: `, ""), traceback: [] };
}

/** Compiles files without running them, each once for as long as it stays the same. */
export class Surveyor {
  private readonly state = newState();
  private readonly known = new Map<string, { source: string; survey: Survey }>();

  survey(path: string, source: string): Survey {
    const known = this.known.get(path);
    if (known?.source === source) return known.survey;
    const chunk = this.compile(source, path);
    const survey =
      chunk instanceof LuaError
        ? { ...this.survey("", ""), error: syntaxReport(chunk, path) }
        : { found: findLoads(chunk), inStrings: this.loadsInStrings(chunk) };
    this.known.set(path, { source, survey });
    return survey;
  }

  private compile(source: string, path = ""): Proto | LuaError {
    try {
      return parse(this.state, source, toLuaString(path), false).proto;
    } catch (thrown) {
      if (thrown instanceof LuaError) return thrown;
      throw thrown;
    }
  }

  private loadsInStrings(proto: Proto): Load[] {
    const own = proto.constants.flatMap((text, index): Load[] => {
      if (typeof text !== "string" || !MENTIONS_LOADER.test(text)) return [];
      const pc = proto.code.findIndex(({ opcode, Bx }) => opcode === Op.LoadConstant && Bx === index);
      const place = { line: proto.lines[pc] ?? Math.max(1, proto.firstLine), optional: true };
      const chunk = [text, `return ${text}`].map((code) => this.compile(code)).find((it) => !(it instanceof LuaError));
      if (!chunk) return STARTS_A_CALL.test(text) ? [{ loader: "require", name: ANY_TEXT, ...place }] : [];
      const asFormat = (name: string): string => name.replace(/%\w/g, ANY_TEXT);
      return findLoads(chunk as Proto).loads.map((load) => ({ ...load, name: asFormat(load.name), ...place }));
    });
    return [...own, ...proto.children.flatMap((child) => this.loadsInStrings(child))];
  }
}
