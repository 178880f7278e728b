// A screen's room for phones. It is opened only on request, keeps its code across a reload, and comes back by itself.
import type { Ending } from "../../../engine/net/endings.ts";
import type { Link, OwnedRoom, Pairing } from "../../../engine/net/link/link.ts";
import { Retry } from "../../../engine/net/retry.ts";
import { Memo, PAGE_CLOCK, randomCode } from "../platform.ts";

export interface RoomListener {
  guest(link: Link): void;
  changed(): void;
  /** Whether anybody can see the code. If not, a room that expires stays closed. */
  isInviting(): boolean;
}

export class PhoneRoom {
  /** Set once the room has been asked for. */
  code?: string;
  state: "closed" | "opening" | "open" = "closed";
  /** Why it is not open, after a try has failed. */
  trouble?: Ending;
  private readonly codeMemo = new Memo(`mote screen ${location.pathname}`);
  private readonly key = new Memo("mote owner").secret();
  private readonly retry = new Retry(PAGE_CLOCK, () => this.dial());
  private room?: OwnedRoom;

  /** `chosen` is the code of a `#screen=` link. */
  constructor(
    private readonly pairing: Pairing,
    private readonly listener: RoomListener,
    private readonly chosen?: string,
  ) {}

  /** Whether this tab had phones before it was reloaded, or its link asks for them. */
  get isExpected(): boolean {
    return (this.chosen ?? this.codeMemo.read()) !== undefined;
  }

  open(): void {
    if (this.state !== "closed") return;
    this.code = this.chosen ?? this.codeMemo.write(this.codeMemo.read() ?? randomCode(this.pairing.codeLength));
    this.state = "opening";
    this.dial();
  }

  close(): void {
    this.retry.cancel();
    this.room?.close();
    this.state = "closed";
  }

  private dial(): void {
    this.room = this.pairing.own("pad", this.code as string, this.key);
    this.room.onGuest = (link) => this.listener.guest(link);
    this.room.onOpen = () => {
      this.state = "open";
      this.trouble = undefined;
      this.retry.succeeded();
      this.listener.changed();
    };
    this.room.onClose = (ending) => {
      this.failed(ending);
      this.listener.changed();
    };
  }

  private failed(ending: Ending): void {
    // "left" is another tab with the same key and code: a duplicate of this one.
    const isForfeit = !this.chosen && (ending === "taken" || ending === "left" || ending === "expired");
    this.state = "opening";
    this.trouble = ending;
    if (!isForfeit) {
      this.retry.later();
      return;
    }
    this.state = "closed";
    this.trouble = this.code = this.codeMemo.write(undefined);
    if (this.listener.isInviting()) this.open();
  }
}
