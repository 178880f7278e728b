// Decides what the match is. It confirms 60 ticks a second, never goes back and never waits: a seat whose input
// is late keeps its last. It sends each tick's input, a hash of the state three times a second, and the whole state to
// whoever joins or differs. A page and `mote rooms` both run this same class.
import type { Cartridge } from "../../../cartridge/cartridge.ts";
import { TICK_MILLISECONDS, TICKS_PER_SECOND } from "../../../cartridge/tick-rate.ts";
import type { Console } from "../../../console/console.ts";
import { StateError } from "../../../console/states.ts";
import type { Recording } from "../../../timeline/recording.ts";
import type { Ending } from "../../endings.ts";
import type { Link } from "../../link/link.ts";
import type { Clock } from "../../link/platform.ts";
import { PROTOCOL } from "../../protocol.ts";
import { cartridgeName } from "../match-console.ts";
import { joinBytes, NO_BYTES } from "../wire/bytes.ts";
import { encodeEvents } from "../wire/events.ts";
import { anyGreeting, fromClient, readMessage } from "../wire/messages.ts";
import { type ConfirmedTick, HASH_EVERY, MOST_TICKS_BEHIND, readInputs } from "../wire/packets.ts";
import { InputCheck } from "./input-check.ts";
import { Member, type TickLog } from "./member.ts";
import { Seating } from "./seating.ts";
import { Simulation, type SimulationOptions } from "./simulation.ts";

const GREETING_MILLISECONDS = 10_000;
/** A member that is silent for this many ticks has dropped out. Counting ticks spares them a pause of the host's own. */
const AWAY_TICKS = 10 * TICKS_PER_SECOND;
/** Writing a state takes milliseconds, so no member gets one more often than this. */
const TICKS_BETWEEN_STATES = TICKS_PER_SECOND;
/** After a longer hitch, the time is dropped rather than played fast. */
const MOST_TICKS_OWED = 2 * TICKS_PER_SECOND;
const MOST_MEMBERS = 32;
/** However busy a server is, a client that differs is found out within this. */
const MOST_TICKS_UNHASHED = 10 * TICKS_PER_SECOND;
/** Most ticks are like this, and the log keeps each for long. */
const QUIET_TICK: ConfirmedTick = { input: NO_BYTES, hash: undefined };

export interface AuthorityOptions extends SimulationOptions {
  code: string;
  clock: Clock;
  /** Whether it runs in a page, whose members carry on when that closes. */
  handsOver?: boolean;
  /** The share of the time that hashing may take. Without it, every `HASH_EVERY`th tick is hashed. */
  hashShare?(): number;
  /** Told why, when the state cannot be given to others. */
  unsendable?(sentence: string): void;
  /** A member has found that its state differs, or has fallen hopelessly behind. */
  repairing?(): void;
  /** After each tick: how late it began and how long it took, in milliseconds. */
  timed?(late: number, took: number): void;
  /** The game cannot go on, and every link has been closed. */
  crashed?(): void;
}

export class Authority implements TickLog {
  readonly console: Console;
  readonly startTick: number;
  tick: number;
  private readonly simulation: Simulation;
  private readonly seating: Seating;
  private readonly check = new InputCheck();
  private readonly log: ConfirmedTick[] = [];
  /** When tick 0 was, or would have been, on the clock. */
  private origin: number;
  private cancelTimer: () => void;
  private closed = false;
  private hashDueAt = 0;

  /** It throws a `StateError` if `start` has a state that cannot be loaded. */
  constructor(private readonly options: AuthorityOptions) {
    const { start, clock, code, handsOver = false } = options;
    this.simulation = new Simulation(options);
    this.console = this.simulation.console;
    const attached = this.console.controls.seats.all.map((seat) => seat.attached);
    this.seating = new Seating(code, attached, handsOver, () => clock.now());
    this.tick = this.startTick = start.tick;
    this.origin = clock.now() - start.tick * TICK_MILLISECONDS;
    this.cancelTimer = clock.after(TICK_MILLISECONDS, () => this.run());
  }

  /** Whether anybody is here, or has only just dropped out. */
  get isInUse(): boolean {
    return this.seating.isInUse;
  }

  since(tick: number): ConfirmedTick[] {
    return tick < this.tick ? this.log.slice(tick - this.tick) : [];
  }

  /** All that has been played here, if `records` was asked for. Its frames count from `startTick`. */
  recording(): Recording | undefined {
    return this.simulation.recording();
  }

  /** Takes the game as its author has just saved it. Everybody has to join again, with that version. */
  reload(cartridge: Cartridge): void {
    const { seating } = this;
    this.simulation.reload(cartridge);
    for (const member of seating.members) this.dismiss(member, "restarting");
    seating.awaitReturn();
  }

  accept(link: Link): void {
    const cancel = this.options.clock.after(GREETING_MILLISECONDS, () => link.close("silent"));
    link.onClose = cancel;
    link.onMessage = (message) => {
      cancel();
      const refusal = this.greet(link, message);
      if (refusal) link.close(refusal);
    };
  }

  close(ending: Ending): void {
    this.closed = true;
    this.cancelTimer();
    for (const { link } of this.seating.members) link.close(ending);
    this.seating.members.clear();
  }

  private get now(): number {
    return this.options.clock.now() - this.origin;
  }

  private greet(link: Link, greeting: Uint8Array): Ending | undefined {
    const { seating } = this;
    try {
      if (readMessage(anyGreeting, greeting).message.protocol !== PROTOCOL) return "version";
      const { message: hello } = readMessage(fromClient, greeting);
      if (hello.type !== "hello") return "invalid";
      if (hello.cartridge !== cartridgeName(this.console.cartridge)) return "cartridge";
      for (const member of seating.members) if (member.hello.name === hello.name) this.dismiss(member, "replaced");
      if (this.closed || seating.members.size >= MOST_MEMBERS) return this.closed ? "left" : "full";
      const member = new Member(link, hello, this);
      link.onPacket = (packet) => this.guarded(member, () => this.hearPacket(member, packet));
      link.onMessage = (message) => this.guarded(member, () => this.hearMessage(member, message));
      link.onClose = () => seating.remove(member, false);
      seating.add(member);
      return undefined;
    } catch (thrown) {
      if (thrown instanceof RangeError) return "invalid";
      throw thrown;
    }
  }

  private guarded(member: Member, hear: () => void): void {
    try {
      hear();
    } catch (thrown) {
      if (!(thrown instanceof RangeError)) throw thrown;
      this.dismiss(member, "invalid");
    }
  }

  private hearPacket(member: Member, packet: Uint8Array): void {
    member.hear(readInputs(packet), this.now, this.check);
    if (member.overflowed) this.dismiss(member, "slow");
  }

  private hearMessage(member: Member, whole: Uint8Array): void {
    const { message, bytes } = readMessage(fromClient, whole);
    if (message.type === "packet") this.hearPacket(member, bytes);
    else if (message.type === "want") this.seating.want(member, message.wanted);
    else if (message.type === "repair") {
      member.needsState = true;
      this.options.repairing?.();
    } else if (message.type === "data") {
      member.spend(whole.length);
      this.seating.describe(member, message.data);
    } else this.dismiss(member, message.type === "leave" ? "left" : "invalid", message.type === "leave");
  }

  private dismiss(member: Member, ending: Ending, forGood = false): void {
    member.link.close(ending);
    this.seating.remove(member, forGood);
  }

  private run(): void {
    const { clock, host, timed } = this.options;
    const lateness = (): number => this.now - (this.tick + 1) * TICK_MILLISECONDS;
    this.origin += Math.max(0, lateness() - MOST_TICKS_OWED * TICK_MILLISECONDS);
    // Timers may fire a moment early. After a tick's worth of work, others get their turn.
    for (const began = clock.now(); lateness() > -1 && clock.now() - began < TICK_MILLISECONDS && !this.closed; ) {
      const [late, start] = [lateness(), host.now()];
      this.step();
      timed?.(late, host.now() - start);
    }
    if (!this.closed) this.cancelTimer = clock.after(Math.max(0, -lateness()), () => this.run());
  }

  private step(): void {
    const { simulation, seating } = this;
    for (const member of seating.members) if (this.tick - member.heardAt > AWAY_TICKS) this.dismiss(member, "silent");
    const events = seating.update();
    const parts = events.length > 0 ? [encodeEvents(events)] : [];
    this.sendStates();
    let urgent = false;
    for (const member of seating.members) {
      for (const sample of member.takeInput(this.tick + 1)) {
        parts.push(sample.input);
        urgent ||= sample.moves.length > 0;
      }
    }
    const input = joinBytes(parts);
    const goesOn = simulation.add(input);
    this.tick++;
    const hashes = this.tick % HASH_EVERY === 0 && this.tick >= this.hashDueAt;
    const hash = hashes && simulation.catchUp() ? this.hash() : undefined;
    if (!goesOn || (hashes && hash === undefined)) {
      this.close("crashed");
      this.options.crashed?.();
      return;
    }
    const confirmed = input.length === 0 && hash === undefined ? QUIET_TICK : { input, hash };
    if (this.log.push(confirmed) > MOST_TICKS_BEHIND) this.log.shift();
    const { now } = this;
    for (const member of seating.members) member.confirm(now, { urgent });
  }

  private hash(): number | undefined {
    const { host, hashShare } = this.options;
    const began = host.now();
    const hash = this.unlessUnsendable(() => this.simulation.hash());
    const rest = hashShare ? (host.now() - began) / hashShare() / TICK_MILLISECONDS : 0;
    this.hashDueAt = this.tick + Math.min(rest, MOST_TICKS_UNHASHED);
    return hash;
  }

  private sendStates(): void {
    const { tick, simulation } = this;
    const due: Member[] = [];
    for (const member of this.seating.members) {
      if (member.needsState && tick - member.stateSentAt >= TICKS_BETWEEN_STATES) due.push(member);
    }
    if (due.length === 0 || !simulation.catchUp()) return;
    const message = this.unlessUnsendable(() => simulation.stateMessage(tick));
    for (const member of due) {
      if (message) member.sendState(message, this.now);
      else this.dismiss(member, "unsendable");
    }
  }

  private unlessUnsendable<T>(write: () => T): T | undefined {
    try {
      return write();
    } catch (thrown) {
      if (!(thrown instanceof StateError)) throw thrown;
      this.options.unsendable?.(`This game cannot be played online: ${thrown.message}.`);
      return undefined;
    }
  }
}
