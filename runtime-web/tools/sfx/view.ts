import type { Instrument } from "../../../engine/cartridge/sound/bank.ts";
import type { Piece } from "../../../engine/cartridge/sound/piece.ts";
import { makePart, makePiece } from "../../../engine/devices/sound/compile.ts";
import { pitchOf } from "../../../engine/devices/sound/notes.ts";
import type { Notice } from "../notice.ts";
import type { Controls } from "./controls.ts";
import type { Session } from "./session.ts";
import type { Transport } from "./transport.ts";

/** What each tab is built from. */
export interface Desk {
  session: Session;
  controls: Controls;
  transport: Transport;
  notice: Notice;
}

/** One tab of the editor. */
export interface View {
  /** The part of the selection that its list chooses. */
  chooses: "effect" | "instrument" | "sequence";
  /** The list's entries. */
  names(): string[];
  /** Puts one more entry at the end. */
  add?(): void;
  /** Copies the chosen entry into the first empty slot. */
  copy(): void;
  clear(): void;
  isEmpty(): boolean;
  /** What Play and Export take. */
  piece(): Piece | undefined;
  loops: boolean;
  content: HTMLElement;
}

export function oneNote(instrument: Instrument, semitone: number, duration: number): Piece {
  return makePiece([makePart(instrument, [{ start: 0, duration, pitch: pitchOf(semitone), gain: 1 }], false)], "sum");
}

/** Whether a key belongs to a box that is being typed in. */
export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof HTMLInputElement && ["text", "number"].includes(target.type);
}
