// What the page posts to the synth.

import type { SoundFile } from "../../engine/cartridge/sound/file.ts";
import type { Piece } from "../../engine/cartridge/sound/piece.ts";
import type { PlayCommand, SoundCommand } from "../../engine/devices/sound/output.ts";

export const PROCESSOR_NAME = "mote-synth";

/** A piece crosses once and is kept in a numbered slot, so playing it again copies nothing. */
export type PostedPlay = Omit<PlayCommand, "piece"> & { slot: number; piece?: Piece };

export interface Delivery<Command = SoundCommand> {
  command: Command;
  /** The `Date.now()` after which it is no longer wanted. That is the one clock that a worklet shares with its page. */
  expires: number;
}

export interface SynthMessage {
  deliveries: Delivery<Exclude<SoundCommand, PlayCommand> | PostedPlay>[];
  /** Asks for an answer, by which the page knows that the synth is keeping up. */
  receipt: boolean;
  samples?: SamplesMessage;
}

/** A stretch of a sound file's samples, from `frame` on. With none, the synth is to forget the file. */
export interface SamplesMessage {
  file: SoundFile;
  frame?: number;
  values?: Int16Array;
}
