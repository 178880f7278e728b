// The screen's side of its phones: it seats them, and turns their packets into the console's input events.
import { type InputEvent, PAD_BUTTONS, type PadButton, type Rumble } from "../../devices/input/events.ts";
import type { Ending } from "../endings.ts";
import type { Link, Transport } from "../link/link.ts";
import type { Clock } from "../link/platform.ts";
import { decodeMessage, encodeMessage } from "../messages.ts";
import { PROTOCOL } from "../protocol.ts";
import type { SeatRegistry } from "../seat-registry.ts";
import {
  AWAY_MILLISECONDS,
  anyHello,
  PAD_HEARTBEAT_MILLISECONDS,
  type PadView,
  padHello,
  RELEASE_MILLISECONDS,
  rumblePacket,
  SIGN_OF_LIFE,
} from "./messages.ts";
import { PadReader } from "./state.ts";

export interface PadScreen {
  seats: SeatRegistry;
  clock: Clock;
  send(event: InputEvent): void;
  viewOf(seat: number): PadView;
  menuPressed(): void;
  /** A phone has come or gone. */
  changed(): void;
}

interface Phone {
  seat: number;
  tab: string;
  link: Link;
  pad: PadReader;
  heardAt: number;
  answeredAt: number;
  /** What the console has been told. */
  told: { buttons: Set<PadButton>; x: number; y: number };
  /** The last view that was sent, as JSON. */
  shown?: string;
}

export class PadHost {
  private readonly phones = new Map<number, Phone>();

  constructor(private readonly screen: PadScreen) {}

  get count(): number {
    return this.phones.size;
  }

  /** Nothing, if no phone is in that seat. */
  transportOf(seat: number): Transport | undefined {
    return this.phones.get(seat)?.link.transport;
  }

  accept(link: Link): void {
    const cancel = this.screen.clock.after(AWAY_MILLISECONDS, () => link.close("silent"));
    link.onClose = cancel;
    link.onMessage = (message) => {
      cancel();
      const refusal = this.greet(link, message);
      if (refusal) link.close(refusal);
    };
  }

  /** Sends what has changed. Call it before each tick: a button gives one press a call, so none hides another. */
  poll(): void {
    const now = this.screen.clock.now();
    for (const phone of this.phones.values()) {
      const silence = now - phone.heardAt;
      if (silence > RELEASE_MILLISECONDS) phone.pad.release();
      if (silence > AWAY_MILLISECONDS) this.dismiss(phone, "silent");
      else this.report(phone);
    }
  }

  /** Tells each phone what to show, if that has changed. */
  refreshViews(): void {
    for (const phone of this.phones.values()) this.show(phone);
  }

  /** Lets go of everything, as play stops or starts. What is still down then counts as held. */
  release(): void {
    for (const phone of this.phones.values()) {
      phone.pad.dropPresses();
      this.letGo(phone);
    }
  }

  /** Tells a new console who is seated. */
  announce(): void {
    for (const { seat } of this.phones.values())
      this.screen.send({ type: "seat", player: seat, source: "phone", connected: true });
  }

  /** Gives whether a phone is in that seat. */
  rumble({ player, strength, seconds }: Rumble): boolean {
    this.phones.get(player)?.link.post(rumblePacket(strength, seconds));
    return this.phones.has(player);
  }

  /** Frees a seat for somebody else, whether its phone is there or away. */
  remove(seat: number): void {
    const phone = this.phones.get(seat);
    if (phone) this.dismiss(phone, "removed");
    this.screen.seats.clear(seat);
    this.screen.changed();
  }

  close(): void {
    for (const phone of this.phones.values()) this.dismiss(phone, "left");
  }

  private greet(link: Link, message: Uint8Array): Ending | undefined {
    const { seats, clock } = this.screen;
    const protocol = decodeMessage(anyHello, message)?.protocol ?? PROTOCOL;
    if (protocol !== PROTOCOL) return "version";
    const hello = decodeMessage(padHello, message);
    if (!hello) return "invalid";
    for (const phone of this.phones.values()) if (phone.tab === hello.tab) this.dismiss(phone, "replaced");
    const seat = seats.take("phone", [hello.tab, hello.device], hello.seat);
    if (seat === undefined) return "full";

    const told = { buttons: new Set<PadButton>(), x: 0, y: 0 };
    const phone: Phone = {
      seat,
      tab: hello.tab,
      link,
      pad: new PadReader(),
      heardAt: clock.now(),
      answeredAt: 0,
      told,
    };
    this.phones.set(seat, phone);
    link.onMessage = () => this.dismiss(phone, "invalid");
    link.onPacket = (packet) => this.hear(phone, packet);
    link.onClose = () => this.unseat(phone);
    link.onRelayLost = () => {
      phone.shown = undefined;
    };
    this.screen.send({ type: "seat", player: seat, source: "phone", connected: true });
    this.show(phone);
    this.screen.changed();
    return undefined;
  }

  private hear(phone: Phone, packet: Uint8Array): void {
    if (!phone.pad.read(packet)) return;
    phone.heardAt = this.screen.clock.now();
    if (phone.pad.overflowed) this.dismiss(phone, "slow");
    // Answered from here and not from a timer, so that a screen in a hidden tab keeps its phones.
    else if (phone.heardAt - phone.answeredAt >= PAD_HEARTBEAT_MILLISECONDS / 2) {
      phone.answeredAt = phone.heardAt;
      phone.link.post(SIGN_OF_LIFE);
    }
  }

  private show(phone: Phone): void {
    const view = this.screen.viewOf(phone.seat);
    const text = JSON.stringify(view);
    if (text !== phone.shown) phone.link.send(encodeMessage(view));
    phone.shown = text;
  }

  private report(phone: Phone): void {
    const { pad } = phone;
    for (const button of PAD_BUTTONS) {
      if (pad.takePress(button)) {
        this.tellButton(phone, button, false);
        this.tellButton(phone, button, true);
      } else this.tellButton(phone, button, pad.isDown(button), true);
    }
    this.tellStick(phone, pad.x, pad.y);
    if (pad.takePress("menu")) this.screen.menuPressed();
  }

  private letGo(phone: Phone): void {
    for (const button of phone.told.buttons) this.tellButton(phone, button, false);
    this.tellStick(phone, 0, 0);
  }

  private tellButton({ seat: player, told }: Phone, button: PadButton, down: boolean, held = false): void {
    if (told.buttons.has(button) === down) return;
    if (down) told.buttons.add(button);
    else told.buttons.delete(button);
    this.screen.send({ type: "pad", player, source: "phone", button, down, ...(down && held && { held }) });
  }

  private tellStick({ seat: player, told }: Phone, x: number, y: number): void {
    if (x === told.x && y === told.y) return;
    Object.assign(told, { x, y });
    this.screen.send({ type: "stick", player, source: "phone", x, y });
  }

  private dismiss(phone: Phone, ending: Ending): void {
    phone.link.close(ending);
    this.unseat(phone);
  }

  private unseat(phone: Phone): void {
    this.letGo(phone);
    this.phones.delete(phone.seat);
    this.screen.seats.leave(phone.seat);
    this.screen.send({ type: "seat", player: phone.seat, source: "phone", connected: false });
    this.screen.changed();
  }
}
