// Each tier runs coroutines its own way, so these are only declared here.
import { coroutineParam } from "../binding/coroutines.ts";
import { callback, rest } from "../binding/params.ts";
import type { Library, Signature } from "../lua.ts";

const FUNCTIONS: Signature[] = [
  {
    name: "create",
    doc: "A new, suspended coroutine that will run `body`.",
    example: "local co = coroutine.create(function() coroutine.yield() end)",
    params: [callback("body")],
    returns: "thread",
  },
  {
    name: "resume",
    doc: "Runs a coroutine until it yields or ends. Gives true and what it passed, or false and its error.",
    example: "console.log(coroutine.resume(coroutine.create(function(n) return n + 1 end), 1))",
    params: [coroutineParam, rest()],
    returns: "boolean, any ...",
  },
  {
    name: "yield",
    doc: "Suspends the running coroutine. Its arguments go to `resume`, and the next `resume`'s come back.",
    example: "console.log(coroutine.wrap(function() coroutine.yield(1) end)())",
    params: [rest()],
    returns: "any ...",
  },
  {
    name: "wrap",
    doc: "A function that resumes a new coroutine each time it is called, and passes its errors on.",
    example: "for n in coroutine.wrap(function() coroutine.yield(1) coroutine.yield(2) end) do console.log(n) end",
    params: [callback("body")],
    returns: "function",
  },
  {
    name: "status",
    doc: '"suspended", "running", "normal" (it has resumed another) or "dead".',
    example: "console.log(coroutine.status(coroutine.create(function() end)))",
    params: [coroutineParam],
    returns: "string",
  },
  {
    name: "running",
    doc: "The running coroutine, and whether it is the main one.",
    example: "local co, isMain = coroutine.running()",
    params: [],
    returns: "thread, boolean",
  },
  {
    name: "isyieldable",
    doc: "Whether `coroutine.yield` would work here.",
    example: "console.log(coroutine.isyieldable())",
    params: [],
    returns: "boolean",
  },
];

export function coroutineLibrary(): Library {
  return {
    name: "coroutine",
    doc: "Functions that can be suspended, and go on in a later tick.",
    members: FUNCTIONS.map((signature) => ({ ...signature, kind: "primitive" })),
  };
}
