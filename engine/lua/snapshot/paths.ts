// Names a place in a state as Lua would reach it, such as `enemies[3].x`.
import { isName } from "../naming.ts";
import { numberToText } from "../numbers.ts";
import { fromLuaString } from "../strings.ts";

/** Some keys, from a Lua object or else from a variable or a device, whose name is then the first. */
export interface Place {
  owner: object | undefined;
  steps: unknown[];
}

/** Steps that are no keys. */
export const METATABLE = Symbol("(metatable)");
export const KEY = Symbol("(a key)");
export const ORDER = Symbol("(order of keys)");
export const WRITTEN = Symbol("(what was written next)");

const LONGEST_STRING = 40;
/** A linked list gives a path as long as itself. */
const MOST_STEPS = 24;

export function describe(value: unknown): string {
  if (typeof value === "number") return Object.is(value, -0) ? "-0" : numberToText(value);
  if (typeof value === "symbol") return value.description as string;
  if (typeof value === "function") return "a function";
  if (typeof value === "object") return "a table";
  if (typeof value !== "string") return `${value ?? "nil"}`;
  return JSON.stringify(fromLuaString(value.slice(0, LONGEST_STRING))) + (value.length > LONGEST_STRING ? "..." : "");
}

function isVariable(step: unknown): boolean {
  return typeof step === "string" && (isName(step) || step.startsWith("(for "));
}

function stepText(step: unknown): string {
  if (typeof step === "symbol") return ` ${step.description}`;
  return typeof step === "string" && isName(step) ? `.${step}` : `[${describe(step)}]`;
}

/** `origins` says where each object was first met. */
export function pathOf(place: Place, origins: ReadonlyMap<object, Place>): string {
  const backwards: unknown[] = [];
  let isRooted = false;
  for (let at: Place | undefined = place; at; at = at.owner && origins.get(at.owner)) {
    backwards.push(...at.steps.toReversed());
    isRooted = at.owner === undefined;
  }
  const steps = backwards.reverse();
  // The globals are `_G` of a root that has no name.
  if (steps[0] === "") steps.splice(0, 2);
  const first = !isRooted ? "(a table that is no longer used)" : isVariable(steps[0]) ? steps.shift() : "_G";
  const texts = steps.map(stepText);
  if (texts.length > MOST_STEPS) texts.splice(MOST_STEPS / 2, texts.length - MOST_STEPS, " ... ");
  return first + texts.join("");
}
