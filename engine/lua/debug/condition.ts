// A breakpoint's condition is an expression, never a statement: `gold = 0` must not empty the purse.
import { LuaError } from "../errors.ts";
import type { Lua } from "../lua.ts";
import { toLuaString } from "../strings.ts";

/** A lone `=`, which is most likely a slip for `==`. */
const ASSIGNMENT = /(^|[^=~<>])=(?!=)/;

/** Why a condition cannot be used, if it does not compile. */
export function conditionFault(lua: Lua, condition: string): string | undefined {
  try {
    lua.check(toLuaString(`return ${condition}`), "condition");
    return undefined;
  } catch (thrown) {
    if (!(thrown instanceof LuaError)) throw thrown;
    return ASSIGNMENT.test(condition) ? "a condition cannot assign; compare with ==" : lua.report(thrown).message;
  }
}
