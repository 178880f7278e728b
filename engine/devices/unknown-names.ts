// Tiny passes over a name that stands for nothing, so a game must go on. Its author still wants to know.
import type { Cartridge } from "../cartridge/cartridge.ts";
import { LONGEST_NAME, offerNames } from "../lua/spelling.ts";
import { fromLuaString } from "../lua/strings.ts";
import type { Context } from "./device.ts";

/** A game may make up names for ever. */
const MAX_REPORTS = 20;

/** By cartridge, so that each save reports afresh. */
const reports = new WeakMap<Context, { cartridge: Cartridge; made: Set<string> }>();

/** Warns once for each name, with the line of the call to a function that `locates`. Names are Lua strings. */
export function reportUnknown(context: Context, kind: string, name: string, known: () => readonly string[]): void {
  const { cartridge, lua } = context;
  if (reports.get(context)?.cartridge !== cartridge) reports.set(context, { cartridge, made: new Set() });
  const { made } = reports.get(context) as { made: Set<string> };
  const problem = `there is no ${kind} '${name.slice(0, LONGEST_NAME)}'`;
  if (context.phase === "rerun" || made.has(problem) || made.size >= MAX_REPORTS) return;
  made.add(problem);
  const [call] = lua.calls(1);
  const place = call ? `${call.proto.file}:${call.proto.lines[call.pc]}: ` : "";
  context.warn(fromLuaString(`${place}${problem}; ${offerNames(name, known())}`));
}
