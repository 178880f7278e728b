// What the packer would refuse, in the editor's own words, so that an edit is refused as it is made.
import type { Bank } from "../../../engine/cartridge/sound/bank.ts";
import type { Piece } from "../../../engine/cartridge/sound/piece.ts";
import { compileEffect, compileSequence, isTooLong, MAX_PIECE_SECONDS } from "../../../engine/devices/sound/compile.ts";

function tooLong<T extends { name: string | null }>(
  kind: string,
  entries: T[],
  compile: (entry: T) => Piece,
): string[] {
  return entries.flatMap((entry, index) => {
    const name = entry.name ? ` "${entry.name}"` : "";
    const limit = `the limit of ${MAX_PIECE_SECONDS / 60} minutes`;
    return isTooLong(compile(entry)) ? `${kind} ${index}${name} would be longer than ${limit}.` : [];
  });
}

/** A sentence for each entry that is past a limit. */
export function limitsBroken(bank: Bank): string[] {
  return [
    ...tooLong("Effect", bank.musicalBars, (effect) => compileEffect(bank, effect)),
    ...tooLong("Music", bank.sequences, (sequence) => compileSequence(bank, sequence)),
  ];
}
