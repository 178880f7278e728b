// The phone's side: it joins a screen, keeps sending its pad, and comes back by itself after any trouble that can pass.
import type { Ending } from "../endings.ts";
import type { Link, Transport } from "../link/link.ts";
import type { Clock } from "../link/platform.ts";
import { decodeMessage, encodeMessage } from "../messages.ts";
import { PROTOCOL } from "../protocol.ts";
import { Retry } from "../retry.ts";
import { AWAY_MILLISECONDS, PAD_HEARTBEAT_MILLISECONDS, type PadView, padView, readRumble } from "./messages.ts";
import { PadWriter, type PhoneButton } from "./state.ts";

/** A thumb can move the stick hundreds of times a second, and a tick needs only the newest. */
const STICK_MILLISECONDS = 8;
/** A change is sent again this soon, so that one lost packet delays it by a tick and not by a heartbeat. */
const REPEAT_MILLISECONDS = 15;
/** Trying again cannot help after these, or would take the seat back from whoever was meant to have it. */
const FINAL: readonly Ending[] = ["version", "replaced", "removed", "invalid"];

export interface PadDevice {
  clock: Clock;
  /** See `padHello`. */
  names: { tab: string; device: string };
  dial(): Link;
  show(view: PadView): void;
  rumble(strength: number, seconds: number): void;
  /** The server has gone, but the screen can still be reached. */
  relayLost(): void;
  ended(ending: Ending, retrying: boolean): void;
}

export class PadGuest {
  private readonly pad = new PadWriter();
  private readonly retry: Retry;
  private link?: Link;
  private seated = false;
  private seat?: number;
  private heardAt = 0;
  private postedAt = 0;
  private cancelPost?: () => void;

  constructor(private readonly device: PadDevice) {
    this.retry = new Retry(device.clock, () => this.connect());
  }

  get transport(): Transport | undefined {
    return this.seated ? this.link?.transport : undefined;
  }

  /** Joins, unless it has or is on its way. */
  connect(): void {
    if (this.link) return;
    this.retry.cancel();
    const link = this.device.dial();
    this.link = link;
    link.onMessage = (message) => this.hear(message);
    link.onPacket = (packet) => {
      this.heardAt = this.device.clock.now();
      const pulse = readRumble(packet);
      if (pulse) this.device.rumble(pulse.strength, pulse.seconds);
    };
    link.onRelayLost = () => this.device.relayLost();
    link.onClose = (ending) => this.ended(ending);
    link.send(encodeMessage({ protocol: PROTOCOL, ...this.device.names, seat: this.seat }));
  }

  /** Leaves, until the next `connect`. The screen keeps the seat. */
  disconnect(): void {
    this.link?.close("left");
    this.retry.cancel();
    this.cancelPost?.();
    this.link = undefined;
    this.seated = false;
  }

  setButton(button: PhoneButton, down: boolean): void {
    if (this.pad.setButton(button, down)) this.post(REPEAT_MILLISECONDS);
  }

  setStick(x: number, y: number): void {
    if (!this.pad.setStick(x, y)) return;
    const wait = this.postedAt + STICK_MILLISECONDS - this.device.clock.now();
    if (wait > 0) this.postIn(wait);
    else this.post(REPEAT_MILLISECONDS);
  }

  private hear(message: Uint8Array): void {
    const view = decodeMessage(padView, message);
    if (!view) {
      this.ended("version");
      return;
    }
    this.seat = view.seat;
    if (!this.seated) {
      this.seated = true;
      this.heardAt = this.device.clock.now();
      this.retry.succeeded();
      this.pad.restart();
      this.post(REPEAT_MILLISECONDS);
    }
    this.device.show(view);
  }

  private post(next: number): void {
    if (!this.seated) return;
    this.postedAt = this.device.clock.now();
    this.link?.post(this.pad.nextPacket());
    this.postIn(next);
  }

  private postIn(milliseconds: number): void {
    if (!this.seated) return;
    const { clock } = this.device;
    this.cancelPost?.();
    this.cancelPost = clock.after(milliseconds, () => {
      if (clock.now() - this.heardAt > AWAY_MILLISECONDS) this.ended("silent");
      else this.post(PAD_HEARTBEAT_MILLISECONDS);
    });
  }

  private ended(ending: Ending): void {
    this.disconnect();
    const retrying = !FINAL.includes(ending);
    if (retrying) this.retry.later();
    // The code was right a moment ago, so it is the screen that has gone.
    this.device.ended(ending === "unknown" && this.seat !== undefined ? "left" : ending, retrying);
  }
}
