// All that a game can call, gathered from the declarations of a whole console.
import { Console } from "../../engine/console.ts";
import type { HandleDescription, Library, Member, Param, Signature } from "../../engine/lua/lua.ts";
import { MemoryStorage } from "../../engine/saves/storage.ts";
import { installedPath } from "../installation.ts";
import { pack } from "../pack/packer.ts";

export const GLOBALS = "_G";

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
  const names = [...new Set(libraries.map(({ name }) => name))].sort();
  return names.map((name) =>
    merged(
      name,
      libraries.filter((library) => library.name === name),
    ),
  );
}

const KEYWORDS = new Set(
  "and break do else elseif end false for function goto if in local nil not or repeat return then true until while".split(
    " ",
  ),
);

export function isLuaName(name: string): boolean {
  return /^[a-z_]\w*$/i.test(name) && !KEYWORDS.has(name);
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
