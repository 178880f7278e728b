// One screen in a match. Its host calls `update` and then `step` for each tick that is due, and `draw` for each frame.
// It outlives its links, so that after a drop or a handover it goes on with the same console and the same seats.
import type { Cartridge } from "../../../cartridge/cartridge.ts";
import { TICKS_PER_SECOND } from "../../../cartridge/tick-rate.ts";
import type { Console } from "../../../console/console.ts";
import { type Difference, StateError } from "../../../console/states.ts";
import { type InputEvent, PLAYER_COUNT } from "../../../devices/input/events.ts";
import type { Ending } from "../../endings.ts";
import type { Link, Transport } from "../../link/link.ts";
import type { Clock } from "../../link/platform.ts";
import { PROTOCOL } from "../../protocol.ts";
import { cartridgeName, type MatchHost } from "../match-console.ts";
import { encodeEvents } from "../wire/events.ts";
import { fromAuthority, type Moment, type Roster, readMessage } from "../wire/messages.ts";
import { MOST_SAMPLE_BYTES, MOST_TICKS_BEHIND } from "../wire/packets.ts";
import { Line } from "./line.ts";
import type { LinkFigures } from "./meter.ts";
import { Outputs } from "./outputs.ts";
import { Prediction } from "./prediction.ts";

/** A round trip of 400 ms with the whole margin for jitter. Further ahead than this, the picture waits. */
export const MOST_TICKS_AHEAD = 40;
/** How many confirmed ticks one `update` catches up with, so that a page stays alive meanwhile. */
const TICKS_AT_ONCE = TICKS_PER_SECOND;
/** A longer pause between two calls of `update` was this screen's own, and says nothing about the link. */
const OWN_PAUSE_MILLISECONDS = 500;

export interface ClientOptions {
  cartridge: Cartridge;
  host: MatchHost;
  clock: Clock;
  /** A secret that takes this screen's seats back. */
  name: string;
  canHost: boolean;
  /** Where it sat before a reload. */
  places?: Roster["places"];
  /** What its page brings for its first seat, as JSON, until a `seatData` event says otherwise. */
  seatData?: string;
  /** It has been given the match's state, on a new link. The console is the same as before if it can be. */
  joined(game: Console): void;
  /** Somebody has come or gone. With `moved`, this screen has new seats, which know nothing of its devices yet. */
  seated?(moved: boolean): void;
  /** This screen's state was not the authority's, and has been replaced. */
  repaired?(difference: Difference | undefined): void;
  /** See `Prediction.onConfirmed`. */
  confirmed?(tick: number): void;
}

export class MatchClient {
  /** The version of the game that it joins with next. */
  cartridge: Cartridge;
  roster: Roster;
  onClose?: (ending: Ending) => void;
  private readonly outputs: Outputs;
  /** The devices at each of the screen's own seats after the first. */
  private readonly devices = new Set<string>();
  private prediction?: Prediction;
  private line?: Line;
  private updatedAt = 0;
  private data?: string;

  constructor(private readonly options: ClientOptions) {
    const places = options.places ?? Array(PLAYER_COUNT).fill(null);
    const own = (player: number): number | undefined =>
      this.roster.places.includes(player) ? this.roster.places.indexOf(player) : undefined;
    this.roster = { places, taken: Array(PLAYER_COUNT).fill(false), spectators: 0 };
    this.cartridge = options.cartridge;
    this.data = options.seatData;
    this.outputs = new Outputs({ ...options.host, seatsHere: () => this.players }, own);
  }

  /** The tick that is shown, and the last that is confirmed. */
  get tick(): number {
    return this.prediction?.tick ?? 0;
  }

  get confirmed(): number {
    return this.prediction?.confirmed ?? 0;
  }

  get states(): Prediction["states"] | undefined {
    return this.prediction?.states;
  }

  /** The players who are at this screen. */
  get players(): number[] {
    return this.roster.places.filter((place) => place !== null);
  }

  get connected(): boolean {
    return this.line?.heard !== undefined;
  }

  /** By how many ticks the next one is overdue. It is negative until it is due, and nothing while none can be played. */
  get overdue(): number | undefined {
    const { line, prediction } = this;
    if (!prediction || !line?.pace.known || (line.arrived.length > 0 && !line.repairing)) return undefined;
    if (prediction.tick - prediction.confirmed >= MOST_TICKS_AHEAD) return undefined;
    return line.pace.tickAt(this.options.clock.now()) - (prediction.tick + 1);
  }

  get figures(): LinkFigures & { roundTrip: number; margin: number; transport?: Transport } {
    const { roundTrip = 0, margin = 0 } = this.line?.pace ?? {};
    const {
      updates = 0,
      longestGap = 0,
      lastCorrection = 0,
    } = this.line?.meter.figures(this.options.clock.now()) ?? {};
    return { updates, longestGap, lastCorrection, roundTrip, margin, transport: this.line?.link.transport };
  }

  /** A screen that `hosts` cannot take over from itself. */
  attach(link: Link, { hosts = false } = {}): void {
    const { name, clock } = this.options;
    const canHost = this.options.canHost && !hosts;
    const cartridge = cartridgeName(this.cartridge);
    const line = new Line(link, this.cartridge, clock);
    const hear = (read: (bytes: Uint8Array) => void) => (bytes: Uint8Array) => {
      line.noteLife();
      this.guarded(() => read(bytes));
    };
    this.line = line;
    link.onPacket = hear((packet) => line.hearPacket(packet));
    link.onMessage = hear((message) => this.hearMessage(line, message));
    link.onClose = (ending) => this.lost(ending);
    const { places } = this.roster;
    const { wanted, data } = this;
    line.tell({ type: "hello", protocol: PROTOCOL, cartridge, name, canHost, places, wanted, data });
  }

  /** Unless it is `forGood`, the authority keeps the seats for a while. */
  detach({ forGood = false } = {}): void {
    if (forGood) this.line?.tell({ type: "leave" });
    this.line?.link.close("left");
    this.line = undefined;
  }

  /** Takes an event from the screen's devices, in which `player` is the screen's own number for a seat. */
  send(event: InputEvent): void {
    if (event.type === "room" || event.type === "oldRules" || event.type === "keyboard") return;
    // It is never guessed, since a server may rewrite it.
    if (event.type === "seatData") {
      if (event.player > 0 || event.json === this.data) return;
      this.data = event.json;
      this.line?.tell({ type: "data", data: event.json });
      return;
    }
    if (event.type === "seat" && event.player > 0) this.noteDevice(`${event.player} ${event.source}`, event.connected);
    if (event.type === "release" && event.player === undefined) {
      for (const player of this.players) this.line?.outbox.add({ type: "release", player, exceptPhone: true });
      return;
    }
    const player = this.roster.places[event.player ?? 0];
    if (player === null) return;
    const stamped = { ...event, player };
    if (encodeEvents([stamped]).length <= MOST_SAMPLE_BYTES) this.line?.outbox.add(stamped);
    else
      this.options.host.warn(
        `A ${event.type} was not sent: in a room, one may have ${MOST_SAMPLE_BYTES} bytes at most.`,
      );
  }

  /** Plays what has been confirmed since the last call, going back if need be. */
  update(): void {
    const { line, prediction } = this;
    const now = this.options.clock.now();
    if (now - this.updatedAt > OWN_PAUSE_MILLISECONDS) line?.forgiveSilence();
    this.updatedAt = now;
    if (line?.isSilent) this.fail("silent");
    else if (line?.heard !== undefined && prediction) {
      if (!line.repairing) this.guarded(() => this.catchUp(line, prediction, TICKS_AT_ONCE));
      const hopeless = line.arrived.length > MOST_TICKS_BEHIND;
      if ((prediction.differs || hopeless) && !line.repairing) line.tell({ type: "repair" });
      line.repairing ||= prediction.differs || hopeless;
      // Otherwise `step` is about to.
      if (this.overdue === undefined) line.postIfIdle(this.tick);
    }
  }

  /** Plays the next tick, with the events that have been sent since the last. Call it only while `overdue` is a number. */
  step(): void {
    const { line, prediction } = this;
    if (!line || !prediction) return;
    const sample = line.outbox.sample(prediction.tick + 1);
    if (line.outbox.overflowed) {
      this.fail("slow");
      return;
    }
    if (sample) line.post(prediction.tick + 1);
    else line.postIfDue(prediction.tick + 1);
    prediction.guess(sample);
  }

  /** Runs `_draw(alpha)` and takes back what it did to the game. Gives whether it drew. */
  draw(alpha: number): boolean {
    return this.prediction?.states.drawAndUndo(alpha) ?? false;
  }

  /** The match as last confirmed, from which another authority can go on. It throws as `States.toBytes` does. */
  moment(): Moment | undefined {
    const { prediction } = this;
    if (!prediction) return undefined;
    const { seed, startDate } = prediction.console;
    const state = prediction.atConfirmed(() => prediction.states.toBytes());
    return { tick: prediction.confirmed, seed, startDate, state };
  }

  private get wanted(): number[] {
    return [...new Set([0, ...Array.from(this.devices, (device) => Number.parseInt(device, 10))])];
  }

  private noteDevice(device: string, connected: boolean): void {
    if (this.devices.has(device) === connected) return;
    if (connected) this.devices.add(device);
    else this.devices.delete(device);
    this.line?.tell({ type: "want", wanted: this.wanted });
  }

  private hearMessage(line: Line, whole: Uint8Array): void {
    const { message, bytes } = readMessage(fromAuthority, whole);
    if (message.type === "packet") line.hearPacket(bytes);
    else if (message.type === "state") this.takeState(line, { ...message, state: bytes });
    else {
      const moved = message.places.some((place, own) => place !== this.roster.places[own]);
      this.roster = message;
      if (line.heard !== undefined) this.options.seated?.(moved);
    }
  }

  private catchUp(line: Line, prediction: Prediction, most: number): void {
    if (line.arrived.length === 0) return;
    const wrong = prediction.confirm(line.take(most), line.outbox.samples);
    if (wrong > 0) line.meter.lastCorrection = wrong;
  }

  private takeState(line: Line, { tick, seed, startDate, state }: Moment): void {
    const { confirmed, repaired, joined } = this.options;
    const { cartridge } = line;
    let { prediction } = this;
    const isFirst = line.heard === undefined;
    const wasWrong = !isFirst && prediction?.differs;
    let difference: Difference | undefined;
    if (prediction && wasWrong) {
      const same = prediction;
      // The ticks up to the state came just ahead of it, so the two can be compared at the same moment.
      this.catchUp(line, same, tick - same.confirmed);
      if (same.confirmed === tick) difference = same.atConfirmed(() => same.states.difference(state));
    }
    if (!prediction?.isOf(cartridge, { seed, startDate })) {
      // A new console costs far more than the message that asks for it.
      if (!isFirst) throw new RangeError("That is the state of another match.");
      prediction = new Prediction(cartridge, { seed, startDate }, this.outputs);
      prediction.onConfirmed = confirmed;
      this.outputs.beginMatch();
    }
    line.skipTo(tick);
    prediction.load(tick, state, line.outbox.samples);
    this.prediction = prediction;
    if (wasWrong) repaired?.(difference);
    if (isFirst) joined(prediction.console);
    line.post(tick);
  }

  /** Whatever an authority sends is untrusted too: another player's page may be the host. */
  private guarded(work: () => void): void {
    try {
      work();
    } catch (thrown) {
      if (!(thrown instanceof RangeError || thrown instanceof StateError)) throw thrown;
      if (thrown instanceof StateError) this.options.host.warn(thrown.message);
      this.fail(thrown instanceof StateError ? "version" : "invalid");
    }
  }

  private fail(ending: Ending): void {
    this.line?.link.close(ending);
    this.lost(ending);
  }

  private lost(ending: Ending): void {
    this.line = undefined;
    this.onClose?.(ending);
  }
}
