// `Vector(x, y)` in a class library is one `__call` for every class:
//
//   function Object:__call(...)  local object = setmetatable({}, self)  object:new(...)  return object  end
//
// The JIT sees all classes go through it, and so can inline nothing there. Each class therefore gets a copy of that
// function's code, which learns of that class alone. The copy is only ever called, so a game cannot tell.
import type { LuaValue } from "../values.ts";
import type { Callee, Core } from "./convention.ts";
import { reveal } from "./inspect.ts";
import { AS_CALLEE, type Table } from "./layout.ts";
import { callHandler } from "./operations.ts";

/** Making a copy takes about as long as ten thousand calls, and some games make tables that can be called all the time. */
const MAX_COPIES = 200;
const MAX_INSTRUCTIONS = 60;

export class Callables {
  private copies = 0;

  constructor(private readonly core: Core) {}

  reset(): void {
    this.copies = 0;
  }

  /** What to call in place of the value's `__call`. Generated code finds it on the table from then on. */
  handlerFor(value: LuaValue): Callee {
    const handler = callHandler(this.core, value, 0);
    if (typeof value !== "object") return handler;
    const copy = this.copyOf(handler);
    (value as Table)[AS_CALLEE] = { handler, copy };
    return copy;
  }

  private copyOf(handler: Callee): Callee {
    const closure = this.copies < MAX_COPIES ? reveal(handler) : undefined;
    if (!closure?.routine.proto.isVararg || closure.routine.proto.code.length > MAX_INSTRUCTIONS) return handler;
    this.copies++;
    return closure.routine.makeAfresh()(...closure.upvalues);
  }
}
