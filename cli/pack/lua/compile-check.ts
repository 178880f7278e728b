import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { HEADLESS_TIMEOUT_SECONDS } from "../../../engine/cartridge/limits.ts";
import { createLua } from "../../../engine/console/create-lua.ts";
import { type ErrorReport, LuaError } from "../../../engine/lua/errors.ts";
import { toLuaString } from "../../../engine/lua/strings.ts";

/** Compiles every script without running any. */
export function firstCompileError({ sources }: Cartridge): ErrorReport | undefined {
  const lua = createLua({ tier: "fengari", now: () => performance.now(), timeoutSeconds: HEADLESS_TIMEOUT_SECONDS });
  try {
    for (const [path, source] of sources) lua.check(source, toLuaString(path));
    return undefined;
  } catch (thrown) {
    if (thrown instanceof LuaError) return lua.report(thrown);
    throw thrown;
  }
}
