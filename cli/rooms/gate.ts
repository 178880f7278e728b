// Stands between a caller and a match that the server runs. It holds the caller to its rates on both routes, and lets no
// seat data through that `admit` has not seen.
import type { Ending } from "../../engine/net/endings.ts";
import type { Link, Transport } from "../../engine/net/link/link.ts";
import type { Clock } from "../../engine/net/link/platform.ts";
import { type ClientMessage, fromClient, readMessage, writeMessage } from "../../engine/net/match/wire/messages.ts";
import type { Admit } from "./admission.ts";
import { LIMITS } from "./limits.ts";
import { TokenBucket } from "./throttle.ts";

const GREETING_MILLISECONDS = 10_000;
/** `admit` may call a paid service, so one caller's changes of data are put to it no more often than this. */
const ASKING_MILLISECONDS = 1000;

type WithData = Extract<ClientMessage, { type: "hello" | "data" }>;

export interface GateOptions {
  clock: Clock;
  /** The name of the server's game. A page with another is told so first, and then hosts for itself. */
  cartridge: string;
  admit?(data: string | undefined): ReturnType<Admit>;
  /** The caller has greeted and been let in. Set the gate's handlers now. */
  opened(): void;
  /** Called once, whichever side closed it. */
  closed(): void;
}

function read(whole: Uint8Array): ClientMessage | undefined {
  try {
    return readMessage(fromClient, whole).message;
  } catch {
    return undefined;
  }
}

export class Gate implements Link {
  onMessage?: Link["onMessage"];
  onPacket?: Link["onPacket"];
  onClose?: Link["onClose"];
  private greeted = false;
  /** Messages that wait while the greeting is being judged. */
  private held?: Uint8Array[] = [];
  /** The latest data, while earlier data is being judged. */
  private unjudged?: WithData;
  private asking = false;
  private cancelTimer: () => void;
  private over = false;

  constructor(
    private readonly inner: Link,
    private readonly options: GateOptions,
  ) {
    const { clock } = options;
    const frames = new TokenBucket(LIMITS.guestFrames, clock.now());
    const bytes = new TokenBucket(LIMITS.guestBytes, clock.now());
    const limited = (hear: (body: Uint8Array) => void) => (body: Uint8Array) => {
      const now = clock.now();
      if (frames.take(1, now) && bytes.take(body.length, now)) hear(body);
      else this.refuse("invalid");
    };
    inner.onPacket = limited((packet) => this.onPacket?.(packet));
    inner.onMessage = limited((message) => this.hear(message));
    inner.onClose = (ending) => this.refuse(ending);
    // The server's limits count sockets, so no caller stays without one. A real player dials again.
    inner.onRelayLost = () => this.refuse("left");
    this.cancelTimer = clock.after(GREETING_MILLISECONDS, () => this.refuse("silent"));
  }

  get transport(): Transport {
    return this.inner.transport;
  }

  send(message: Uint8Array): void {
    this.inner.send(message);
  }

  post(packet: Uint8Array): void {
    this.inner.post(packet);
  }

  close(ending: Ending): void {
    if (this.over) return;
    this.over = true;
    this.cancelTimer();
    this.inner.close(ending);
    this.options.closed();
  }

  private refuse(ending: Ending): void {
    if (!this.over) this.onClose?.(ending);
    this.close(ending);
  }

  private hear(whole: Uint8Array): void {
    const message = read(whole);
    if (!message || (message.type === "hello") === this.greeted) this.refuse("invalid");
    else if (message.type === "hello" && message.cartridge !== this.options.cartridge) this.refuse("cartridge");
    else if (message.type === "hello" || message.type === "data") {
      if (!this.greeted) this.cancelTimer();
      this.greeted = true;
      this.unjudged = message;
      this.judge();
    } else if (this.held) this.held.push(whole);
    else this.onMessage?.(whole);
  }

  private judge(): void {
    const { unjudged: message, options } = this;
    if (!message || this.asking || this.over) return;
    this.unjudged = undefined;
    if (!options.admit) {
      this.pass(message);
      return;
    }
    this.asking = true;
    options.admit(message.data).then((verdict) => {
      if (this.over) return;
      this.cancelTimer = options.clock.after(ASKING_MILLISECONDS, () => {
        this.asking = false;
        this.judge();
      });
      if ("refusal" in verdict) this.refuse(verdict.refusal);
      else this.pass({ ...message, data: verdict.data });
    });
  }

  private pass(message: WithData): void {
    const { held } = this;
    this.held = undefined;
    if (held) this.options.opened();
    for (const whole of [writeMessage(message), ...(held ?? [])]) this.onMessage?.(whole);
  }
}
