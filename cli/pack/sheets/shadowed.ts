// Names that two pictures both claim. Only one of them can be drawn by that name, so the author is told.
import type { PackedSheet } from "../../../engine/cartridge/cartridge.ts";

/** A name in a sheet, and what an author would call its owner, such as "the frame art/hero.png". */
export interface Claim {
  name: string;
  owner: string;
}

/** Of several claims to a name, the last wins. */
export function shadowWarnings(claims: readonly Claim[]): string[] {
  const winners = new Map(claims.map((claim) => [claim.name, claim]));
  return claims.flatMap((claim) => {
    const winner = winners.get(claim.name) as Claim;
    return winner.owner === claim.owner
      ? []
      : [`The name "${claim.name}" draws ${winner.owner}, and hides ${claim.owner}.`];
  });
}

/** A full name, such as `hero/walk` from hero.aseprite, wins over the same name within another sheet. */
export function shadowWarningsAcross(sheets: readonly PackedSheet[]): string[] {
  const named = sheets.flatMap(({ name: sheet, frames: set }) =>
    [...(set?.animations ?? []), ...(set?.frames ?? [])].map(({ name }) => {
      return { sheet, name, fullName: name === "" ? set?.prefix : `${set?.prefix}/${name}` };
    }),
  );
  const owners = new Map(named.map(({ fullName, sheet }) => [fullName, sheet]));
  const warnings = new Map<string, string>();
  for (const { sheet, name, fullName } of named) {
    const owner = owners.get(name);
    const pair = JSON.stringify([owner, sheet]);
    if (owner === undefined || owner === sheet || warnings.has(pair)) continue;
    warnings.set(pair, `The name "${name}" draws from ${owner}; for the one in ${sheet}, write "${fullName}".`);
  }
  return [...warnings.values()];
}
