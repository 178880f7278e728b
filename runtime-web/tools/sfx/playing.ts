// Play and Export, for whichever tab is in front.

import type { Piece } from "../../../engine/cartridge/sound/piece.ts";
import { isTooLong, MAX_PIECE_SECONDS } from "../../../engine/devices/sound/compile.ts";
import { download } from "../../download.ts";
import { button } from "./controls.ts";
import { Renderer } from "./render/renderer.ts";
import type { Desk, View } from "./view.ts";

/** Milliseconds without a change before music takes it up, so that a drag stays smooth. */
const SETTLE_TIME = 150;

function setLabel(labelled: HTMLElement, label: string): void {
  if (labelled.textContent !== label) labelled.textContent = label;
}

export class Playing {
  readonly button = button("", () => this.toggle(), "Space");
  readonly exportButton = button("", () => this.export(), "Ctrl+E");
  private readonly exporter = new Renderer("wav");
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
    this.heard = JSON.stringify(piece);
    if (piece) transport.play(piece, this.front().loops);
    else transport.stop();
  }

  export(): void {
    const piece = this.audiblePiece();
    if (!piece) return;
    const { chooses, names } = this.front();
    const index = this.desk.session.selection[chooses];
    const name = names()[index] || `${chooses} ${index}`;
    this.exporter.run(piece, (wav) => download(`${name}.wav`, "audio/wav", wav as Uint8Array<ArrayBuffer>));
  }

  private get looping(): boolean {
    return this.desk.transport.active && this.front().loops;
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

  private takeUpChanges(): void {
    const piece = this.looping ? this.front().piece() : undefined;
    if (!piece || JSON.stringify(piece) === this.heard) return;
    this.heard = JSON.stringify(piece);
    this.desk.transport.takeUp(piece);
  }

  private showState(): void {
    setLabel(this.button, this.looping ? "■ Stop" : "▶ Play");
    setLabel(this.exportButton, this.exporter.busy ? "Exporting…" : "Export WAV");
    requestAnimationFrame(() => this.showState());
  }
}
