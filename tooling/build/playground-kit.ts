// The playground's game, completions and examples.
import { prepareGame } from "../../cli/export/game.ts";
import { singleFile } from "../../cli/export/single-file.ts";
import { installedPath } from "../../cli/installation.ts";
import { Packer } from "../../cli/pack/packer.ts";
import {
  argumentsOf,
  byName,
  catalogue,
  GLOBALS,
  isLuaName,
  optionalMark,
  pathOf,
  type Section,
  titleOf,
  typedCall,
} from "../../cli/reference/catalogue.ts";
import type { Member, Signature } from "../../engine/lua/lua.ts";
import type { ApiEntry, Example, Kit } from "../../runtime-web/tools/playground/kit.ts";
import { staged } from "./playground-staging.ts";

export const GAME = installedPath("runtime-web/tools/playground/game");

/** The functions that a game defines. No library declares them. */
const CALLBACKS = [
  ["_init", "(width, height)", "Called once, after the file has run."],
  ["_update", "()", "Called 60 times a second."],
  [
    "_draw",
    "()",
    "Called after every `_update`. Declared as `_draw(alpha)`, it is called once a display frame instead.",
  ],
  ["_getState", "()", "Called when the script is left or reloaded. What it returns goes to `_setState`."],
  ["_setState", "(state)", "Called after `_init`, with what `_getState` returned."],
].map(([name, call, doc]): ApiEntry => ({ owner: "", kind: "callback", name, call, doc, signature: name + call }));

function callable(owner: string, signature: Signature): Pick<ApiEntry, "name" | "call" | "signature" | "doc"> {
  const { name, doc, returns } = signature;
  const names = argumentsOf(signature).map((param) => param.name + optionalMark(param));
  const whole = typedCall(owner, signature) + (returns ? ` → ${returns}` : "");
  return { name, doc, call: `(${names.join(", ")})`, signature: whole };
}

function memberEntry(library: string, member: Member): ApiEntry {
  const owner = library === GLOBALS ? "" : library;
  if (member.kind !== "constant") return { owner, kind: "function", ...callable(library, member) };
  const { name, doc, type } = member;
  return { owner, kind: "constant", name, doc, call: "", signature: `${pathOf(library, name)}: ${type}` };
}

function entriesOf({ name, doc, aliases, members, handles }: Section): ApiEntry[] {
  const named = members.filter((member) => isLuaName(member.name));
  return [
    ...[name, ...aliases].flatMap((table): ApiEntry[] => [
      { owner: "", kind: "namespace", name: table, doc, call: "", signature: table },
      ...named.map((member) => memberEntry(table, member)),
    ]),
    ...handles.flatMap(({ name: owner, methods }) =>
      methods.map((method): ApiEntry => ({ owner, kind: "method", ...callable(owner, method) })),
    ),
  ];
}

export function examplesOf(section: Section): Example[] {
  const { name, members, handles } = section;
  const library = titleOf(section);
  const owners = [{ name, methods: members.filter((member) => member.kind !== "constant") }, ...handles];
  return owners.flatMap((owner) =>
    byName<Signature>(owner.methods).map((signature) => {
      const path = pathOf(owner.name, signature.name);
      const comment = `${path}\n${signature.doc}`.replace(/^/gm, "-- ");
      return { library, name: path, code: `${comment}\n\n${staged(path, signature.example)}\n` };
    }),
  );
}

/** Needs the runtime in dist/. */
export async function playgroundKit(): Promise<Kit> {
  const sections = catalogue();
  return {
    exportedPage: singleFile(await prepareGame(new Packer(GAME), GAME)),
    api: [...sections.flatMap(entriesOf), ...CALLBACKS],
    examples: sections.flatMap(examplesOf),
  };
}
