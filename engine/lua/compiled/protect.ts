import type { LuaValue } from "../values.ts";
import { type Callee, type Core, FRAME_OVERHEAD, type HeapFrame, PENDING, passOn } from "./convention.ts";
import { engineFrame } from "./frames.ts";
import { catchers } from "./heap.ts";
import { asCallee, throughNative } from "./operations.ts";

/** Puts `true` in front of the results of the call that has just returned `first`. */
function succeeded(core: Core, first: LuaValue): LuaValue {
  const { more } = core;
  if (core.count >= more.length) more.push(undefined);
  for (let i = core.count++; i > 1; i--) more[i] = more[i - 1];
  more[1] = first;
  return true;
}

export function failed(core: Core, thrown: unknown): LuaValue {
  return core.pair(false, core.catch(thrown).value);
}

function* guard(core: Core, callee: Core["pending"]): HeapFrame {
  try {
    core.pending = callee;
    core.record = PROTECTING_RECORD;
    return succeeded(core, yield);
  } catch (thrown) {
    return failed(core, thrown);
  }
}

function* cleanUp(core: Core, callee: Core["pending"], undo: Callee, token: LuaValue): HeapFrame {
  try {
    core.pending = callee;
    core.record = [UNDOING, 0, undo, token];
    return yield;
  } catch (thrown) {
    undo(0, token);
    throw thrown;
  }
}

function catching(frame: HeapFrame, stopsErrors: boolean): HeapFrame {
  catchers.set(frame, stopsErrors);
  return frame;
}

export const PROTECTING = engineFrame([], (core) => catching(guard(core, undefined), true));
const PROTECTING_RECORD = [PROTECTING, 0];
export const UNDOING = engineFrame(["function", "value"], (core, [, , undo, token]) =>
  catching(cleanUp(core, undefined, undo as Callee, token as LuaValue), false),
);

function watchWith(core: Core, frame: HeapFrame, stopsErrors: boolean): LuaValue {
  core.pending = catching(frame, stopsErrors);
  return PENDING;
}

export function protect(core: Core, result: LuaValue): LuaValue {
  return result === PENDING ? watchWith(core, guard(core, core.pending), true) : succeeded(core, result);
}

export function protectedCalls(core: Core): Record<string, Callee> {
  return {
    pcall: (depth: number, callee?: LuaValue, ...values: LuaValue[]) => {
      try {
        return protect(core, passOn(core, depth + FRAME_OVERHEAD, asCallee(core, callee), values));
      } catch (thrown) {
        return failed(core, throughNative(thrown));
      }
    },
    undoing: (depth: number, undo?: LuaValue, token?: LuaValue, callee?: LuaValue, ...values: LuaValue[]) => {
      try {
        const result = passOn(core, depth + FRAME_OVERHEAD, asCallee(core, callee), values);
        return result === PENDING
          ? watchWith(core, cleanUp(core, core.pending, asCallee(core, undo), token), false)
          : result;
      } catch (thrown) {
        asCallee(core, undo)(0, token);
        throw thrown;
      }
    },
  };
}
