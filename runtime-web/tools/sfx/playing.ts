// Play and Export, for whichever tab is in front.

import type { Piece } from "../../../engine/cartridge/sound/piece.ts";
import { isTooLong, MAX_PIECE_SECONDS } from "../../../engine/devices/sound/compile.ts";
import { pieceToWav } from "../../../engine/devices/sound/offline.ts";
import { download } from "../download.ts";
import { button } from "./controls.ts";
import type { Desk, View } from "./view.ts";

/** Milliseconds without a change before music takes it up, so that a drag stays smooth. */
const SETTLE_TIME = 150;

export class Playing {
  readonly button = button("", () => this.toggle(), "Space");
  private heard = "";
  private settling?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly desk: Desk,
    private readonly front: () => View,
  ) {
    this.button.className = "play";
    desk.session.watch(() => {
      clearTimeout(this.settling);
      this.settling = setTimeout(() => this.takeUpChanges(), SETTLE_TIME);
    });
    this.showState();
  }

  /** A loop stops. Anything else starts again, so that it can be heard over and over. */
  toggle(): void {
    const { transport } = this.desk;
    const piece = this.looping ? undefined : this.audiblePiece();
    if (piece) this.play(piece, 0);
    else transport.stop();
  }

  export(): void {
    const piece = this.audiblePiece();
    if (!piece) return;
    const { chooses, names } = this.front();
    const index = this.desk.session.selection[chooses];
    const name = names()[index] || `${chooses} ${index}`;
    download(`${name}.wav`, "audio/wav", pieceToWav(piece) as Uint8Array<ArrayBuffer>);
  }

  private get looping(): boolean {
    return this.desk.transport.position !== undefined && this.front().loops;
  }

  private audiblePiece(): Piece | undefined {
    const piece = this.front().piece();
    const { notice } = this.desk;
    if (!piece?.parts.some(({ notes }) => notes.length > 0))
      notice.tell("There is nothing to hear: it needs an instrument and a note.");
    else if (isTooLong(piece)) notice.warn(`This is longer than the limit of ${MAX_PIECE_SECONDS} seconds.`);
    else return piece;
    return undefined;
  }

  private play(piece: Piece, from: number): void {
    this.heard = JSON.stringify(piece);
    this.desk.transport.play(piece, this.front().loops, from);
  }

  private takeUpChanges(): void {
    const piece = this.looping ? this.front().piece() : undefined;
    if (piece && JSON.stringify(piece) !== this.heard) this.play(piece, this.desk.transport.position ?? 0);
  }

  private showState(): void {
    const label = this.looping ? "■ Stop" : "▶ Play";
    if (this.button.textContent !== label) this.button.textContent = label;
    requestAnimationFrame(() => this.showState());
  }
}
