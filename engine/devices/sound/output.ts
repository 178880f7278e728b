// The seam between the game and whatever makes it heard. The game only sends commands and never hears back, so a run
// is the same with a speaker, a WAV file or no output at all.
import type { Bank, Instrument } from "../../cartridge/sound/bank.ts";
import type { Piece } from "../../cartridge/sound/piece.ts";

/** Seconds into a sound file, in place of the points that the file marks. */
export interface LoopPoints {
  loopStart?: number;
  loopEnd?: number;
}

export interface PlayOptions extends LoopPoints {
  loop: boolean;
  /** Music, like a loop, is still wanted when it is late. */
  music: boolean;
  volume: number;
  /** Speed, as of a tape: 2 is an octave up. */
  pitch: number;
  /** From -1, left, to 1, right. */
  pan: number;
  /** Seconds to rise from silence. */
  fade: number;
}

/** Starts a piece, in place of the sound with that id if there is one. */
export interface PlayCommand extends PlayOptions {
  kind: "play";
  id: number;
  piece: Piece;
  /** Samples of the piece to skip. */
  offset: number;
}

export type SoundCommand =
  | PlayCommand
  | { kind: "volume"; id: number; volume: number; fade: number }
  | { kind: "adjust"; id: number; pitch: number; pan: number }
  | { kind: "stop"; id: number; fade: number }
  /** Starts a held note, on the instrument in `slot` of the bank. */
  | { kind: "hold"; note: string; frequency: number; slot: number; instrument: Instrument }
  | { kind: "release"; note: string }
  /** Held notes on this slot follow the change. */
  | { kind: "edit"; slot: number; instrument: Instrument }
  /** Cuts every sound. */
  | { kind: "silence" };

/** What `sfx.save()` and `export()` need. Only a game under `mote run` has it. */
export interface SoundFiles {
  saveBank(bank: Bank): void;
  exportPiece(piece: Piece): void;
}

/** A sound that the game counts as playing. */
export interface Playing extends PlayOptions {
  readonly id: number;
  piece: Piece | undefined;
  /** Samples of the piece that have gone by. */
  position: number;
  /** Samples until a fade to a stop is over. */
  stopsIn: number | undefined;
}

export interface SoundOutput {
  /** Called once, with the game's own account of what is playing, which stays up to date. */
  watch?(playing: Iterable<Playing>): void;
  /** The sound device calls this as each tick begins. */
  beginTick(): void;
  /** The output may keep the command: the sender does not change it, or its piece, afterwards. */
  send(command: SoundCommand): void;
  files?: SoundFiles;
}
