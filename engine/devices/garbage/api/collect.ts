import { native } from "../../../lua/binding/declare.ts";
import { any, optional } from "../../../lua/binding/params.ts";
import type { Library } from "../../../lua/lua.ts";
import type { Context } from "../../device.ts";
import type { Collector } from "../collector.ts";

export function collectLibrary(context: Context, collector: Collector): Library {
  return {
    name: "_G",
    members: [
      native({
        name: "collectgarbage",
        doc: 'Has weak tables cleared at the end of this tick, and gives 0. "stop", "restart", "step" and "isrunning" control the clearing that happens by itself. Memory is freed whatever it says, and "count" gives 0.',
        example: 'local cache = setmetatable({ {} }, { __mode = "v" })\ncollectgarbage()',
        params: [optional(any("option"))],
        returns: "number|boolean",
        run: (option = "collect") => {
          if (option === "isrunning") return collector.running;
          // The display's rate must not decide when entries go.
          if (context.phase !== "tick") return 0;
          if (option === "step") return collector.step();
          if (option === "stop" || option === "restart") collector.running = option === "restart";
          collector.requested ||= option === "collect";
          return 0;
        },
      }),
    ],
  };
}
