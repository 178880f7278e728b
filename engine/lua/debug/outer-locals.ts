// A function holds only the outer locals that it uses. An author who evaluates another of the file's locals means that
// one, not a global of the same name, so it is borrowed from the code swapper, which keeps them all.
import type { Proto } from "../bytecode.ts";
import type { CompiledLua } from "../compiled/compiled.ts";
import type { Box } from "../compiled/inspect.ts";
import { engineError } from "../errors.ts";
import type { LuaValue } from "../values.ts";

/** The local of an enclosing function that `name` means inside `proto`, if any. It throws if its value is out of reach. */
export function outerLocal(lua: CompiledLua, proto: Proto, name: LuaValue): Box | undefined {
  const { parent, madeAt } = proto;
  if (!parent) return undefined;
  // A `local function` comes into scope just after it is made.
  const index = parent.locals.findLastIndex(
    (each) => each.name === name && each.start <= madeAt + 1 && madeAt < each.end,
  );
  if (index < 0) return outerLocal(lua, parent, name);
  const box = lua.fileLocal?.(parent, index);
  if (!box) throw engineError(`the local '${name}' is out of reach, since this function does not use it`);
  return box;
}
