// All that a game can call, gathered from the declarations of a whole console.
import { Console } from "../../engine/console/console.ts";
import { MemoryStorage } from "../../engine/devices/saves/storage.ts";
import type { HandleDescription, Library, Member, Param, Signature } from "../../engine/lua/lua.ts";
import { isName } from "../../engine/lua/naming.ts";
import { groupBy } from "../group-by.ts";
import { installedPath } from "../installation.ts";
import { pack } from "../pack/pack.ts";

export const GLOBALS = "_G";
const KEYWORD =
  /^(and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while)$/;

/** One global table, whichever devices add to it. */
export interface Section {
  name: string;
  doc: string;
  aliases: string[];
  members: Member[];
  handles: HandleDescription[];
}

function merged(name: string, parts: readonly Library[]): Section {
  return {
    name,
    doc: parts.flatMap(({ doc }) => doc ?? []).join(" "),
    aliases: parts.flatMap(({ aliases }) => aliases ?? []),
    members: parts.flatMap(({ members }) => members),
    handles: parts.flatMap(({ handles }) => handles ?? []),
  };
}

export function catalogue(): Section[] {
  const ignore = (): void => {};
  // Every game has the same libraries, and none of this one runs.
  const { libraries } = new Console(pack(installedPath("carts/starter")).cartridge, {
    tier: "compiled",
    seed: 0,
    storage: new MemoryStorage(),
    now: () => 0,
    timeoutSeconds: 1,
    log: ignore,
    warn: ignore,
    error: ignore,
  });
  const sections = [...groupBy(libraries, ({ name }) => name)].map(([name, parts]) => merged(name, parts));
  return byName(sections);
}

export function isLuaName(name: string): boolean {
  return isName(name) && !KEYWORD.test(name);
}

/** How a game spells a member: `gfx.cls`, `keys["1"]`, or `pairs` for a global. */
export function pathOf(owner: string, name: string): string {
  if (owner === GLOBALS) return name;
  return isLuaName(name) ? `${owner}.${name}` : `${owner}[${JSON.stringify(name)}]`;
}

/** The parameters that a caller gives. */
export function argumentsOf({ params }: Signature): Param<unknown>[] {
  return params.filter(({ takes }) => takes !== "count");
}

/** What follows a parameter's name: `?` if it may be left out. */
export function optionalMark({ optional, takes }: Param<unknown>): string {
  return optional && takes === "one" ? "?" : "";
}

/** A function with its parameters' types, as in `gfx.cls(color?: integer)`. */
export function typedCall(owner: string, signature: Signature): string {
  const params = argumentsOf(signature).map((param) => `${param.name}${optionalMark(param)}: ${param.type}`);
  return `${pathOf(owner, signature.name)}(${params.join(", ")})`;
}

/** What a reader calls a section. */
export function titleOf({ name }: Section): string {
  return name === GLOBALS ? "globals" : name;
}

export function byName<T extends { name: string }>(items: readonly T[]): T[] {
  return items.toSorted((a, b) => (a.name < b.name ? -1 : 1));
}
