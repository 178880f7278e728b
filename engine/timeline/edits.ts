// The saves that an author made during a run. A recording ends with the game as it is now, and holds what each save
// replaced, so that a replay can go through the same versions.
import type { Cartridge } from "../cartridge/cartridge.ts";
import type { EarlierFiles, Recording } from "./recording.ts";

/** A save, which was loaded after a tick and its draws. */
export interface Edit {
  tick: number;
  cartridge: Cartridge;
}

export interface Versions {
  first: Cartridge;
  edits: Edit[];
}

type Files = ReadonlyMap<string, string> | undefined;

function replaced(before: Files, after: Files): Record<string, string> {
  return Object.fromEntries([...(before ?? [])].filter(([path, text]) => after?.get(path) !== text));
}

function putBack(files: Files, earlier: Record<string, string>): Map<string, string> {
  return new Map([...(files ?? []), ...Object.entries(earlier)]);
}

export function recordVersions({ first, edits }: Versions): Pick<Recording, "reloads" | "earlier"> {
  const earlier = edits.map(({ cartridge: after }, at): EarlierFiles => {
    const before = edits[at - 1]?.cartridge ?? first;
    return { sources: replaced(before.sources, after.sources), data: replaced(before.data, after.data) };
  });
  return { reloads: edits.map(({ tick }) => tick), earlier };
}

export function versionsOf({ reloads, earlier = [] }: Recording, current: Cartridge): Versions {
  const edits: Edit[] = [];
  let cartridge = current;
  for (let at = earlier.length - 1; at >= 0; at--) {
    const { sources, data } = earlier[at];
    edits.push({ tick: reloads[at], cartridge });
    cartridge = { ...cartridge, sources: putBack(cartridge.sources, sources), data: putBack(cartridge.data, data) };
  }
  return { first: cartridge, edits: edits.reverse() };
}
