// A node in the tree of snapshots: see history.ts.
import type { Image } from "./image.ts";

export class Snapshot {
  /** Its neighbour towards the live console, and those away from it. */
  next: Snapshot | undefined = undefined;
  readonly previous = new Set<Snapshot>();
  changes: Image[] = [];
  released = false;
  private weighed?: { changes: Image[]; bytes: number };
  private sifted?: { epoch: number; images: Image[] };

  /** Whatever existed when it was taken has a stamp no later than `epoch`, until it is next written. */
  constructor(readonly epoch: number) {}

  get bytes(): number {
    const { changes } = this;
    if (this.weighed?.changes !== changes) {
      this.weighed = { changes, bytes: changes.reduce((sum, image) => sum + image.bytes, 0) };
    }
    return this.weighed.bytes;
  }

  /** Mostly few, since what is written in one tick was also written in the tick before. */
  changesUpTo(epoch: number): readonly Image[] {
    if (this.sifted?.epoch !== epoch)
      this.sifted = { epoch, images: this.changes.filter(({ stamp }) => stamp <= epoch) };
    return this.sifted.images;
  }

  link(next: Snapshot | undefined, changes: Image[]): void {
    this.next?.previous.delete(this);
    next?.previous.add(this);
    this.next = next;
    this.changes = changes;
    this.sifted = undefined;
  }
}
