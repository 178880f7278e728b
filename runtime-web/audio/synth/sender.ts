import type { Piece } from "../../../engine/cartridge/sound/piece.ts";
import type { Delivery, SamplesMessage, SynthMessage } from "../messages.ts";

/** How many pieces the synth keeps. The one played longest ago makes way. */
const PIECE_SLOTS = 64;
/** A receipt wakes the game's thread, so only one message in this many asks for one. */
const MESSAGES_PER_RECEIPT = 16;
const MAX_UNCONFIRMED = 2 * MESSAGES_PER_RECEIPT;

/** The page's end of the line to the synth. */
export class SynthSender {
  private readonly slots = new Map<Piece, number>();
  private sent = 0;
  private confirmed = 0;

  constructor(private readonly post: (message: SynthMessage) => void) {}

  /** False while the synth is behind. A message port would queue without limit. */
  get ready(): boolean {
    return this.sent - this.confirmed < MAX_UNCONFIRMED;
  }

  confirm(): void {
    this.confirmed += MESSAGES_PER_RECEIPT;
  }

  send(deliveries: Delivery[]): void {
    if (deliveries.length === 0) return;
    this.post({
      deliveries: deliveries.map(({ command, expires }) => ({
        command: command.kind === "play" ? { ...command, ...this.place(command.piece) } : command,
        expires,
      })),
      receipt: ++this.sent % MESSAGES_PER_RECEIPT === 0,
    });
  }

  sendSamples(samples: SamplesMessage): void {
    this.post({ deliveries: [], receipt: false, samples });
  }

  private place(piece: Piece): { slot: number; piece: Piece | undefined } {
    const { slots } = this;
    const known = slots.get(piece);
    let slot = known ?? slots.size;
    if (slot === PIECE_SLOTS) {
      const [[oldest, freed]] = slots;
      slots.delete(oldest);
      slot = freed;
    }
    slots.delete(piece);
    slots.set(piece, slot);
    return { slot, piece: known === undefined ? piece : undefined };
  }
}
