// What a sound is made from. A saved state holds this in place of the piece, and compiles the piece again.
import type { Bank, Effect, Sequence } from "../../cartridge/sound/bank.ts";
import type { PackedSound, Piece } from "../../cartridge/sound/piece.ts";
import { CompiledCache } from "../../lua/compiled-cache.ts";
import { type Beep, compileBeep } from "./beep.ts";
import { compileEffect, compileSequence } from "./compile.ts";

type Instruments = Pick<Bank, "instruments">;

/** Plain JSON that never changes. The first three are in the cartridge, and so follow a reload. */
export type Source =
  | { kind: "effects" | "sequences"; index: number }
  | { kind: "songs"; path: string }
  | { kind: "beep"; beep: Beep }
  | ({ kind: "effect"; effect: Effect } & Instruments)
  | ({ kind: "sequence"; sequence: Sequence } & Instruments);

const compiled = new WeakMap<Source, Piece>();
/** A game plays the same few again and again. */
const beeps = new CompiledCache((json) => compileBeep(JSON.parse(json)));

/** There is none where the cartridge has no such entry. A sequence gives the same piece each time, which is prepared once. */
export function pieceOf(source: Source | undefined, sound: PackedSound): Piece | undefined {
  switch (source?.kind) {
    case undefined:
      return undefined;
    case "effects":
    case "sequences":
      return sound[source.kind][source.index];
    case "songs":
      return sound.songs.get(source.path);
    case "beep":
      return beeps.get(JSON.stringify(source.beep));
    case "effect":
      return compileEffect(source, source.effect);
    case "sequence":
      if (!compiled.has(source)) compiled.set(source, compileSequence(source, source.sequence));
      return compiled.get(source);
  }
}
