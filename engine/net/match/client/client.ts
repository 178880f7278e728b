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
import {
  type ClientMessage,
  fromAuthority,
  type Moment,
  type Roster,
  readMessage,
  writeMessage,
} from "../wire/messages.ts";
import {
  type ConfirmedTick,
  LONGEST_REPEATED_BYTES,
  MOST_SAMPLE_BYTES,
  MOST_TICKS_BEHIND,
  readConfirmation,
  STAMP_RANGE,
  writeInputs,
} from "../wire/packets.ts";
import { type LinkFigures, LinkMeter } from "./meter.ts";
import { Outbox } from "./outbox.ts";
import { Outputs } from "./outputs.ts";
import { Pace } from "./pace.ts";
import { Prediction } from "./prediction.ts";

/** A round trip of 400 ms with the whole margin for jitter. Further ahead than this, the picture waits. */
export const MOST_TICKS_AHEAD = 40;
/** How many confirmed ticks one `update` catches up with, so that a page stays alive meanwhile. */
const TICKS_AT_ONCE = TICKS_PER_SECOND;
/** A packet goes at least this often, and in every tick while there is a press to repeat. */
const IDLE_POST_MILLISECONDS = 45;
const BUSY_POST_MILLISECONDS = 30;
/** Longer than the stalls of a bad network. When the relay has said that the host is gone, a second is enough. */
const SILENCE_MILLISECONDS = { usual: 8000, withoutRelay: 1000 };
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

/** All that starts afresh with each link. */
class Line {
  readonly outbox = new Outbox();
  readonly pace = new Pace();
  /** Confirmed ticks that have arrived and are yet to be played, and the number of the last. */
  arrived: ConfirmedTick[] = [];
  heard?: number;
  /** The screen's last sample that those use. */
  used = 0;
  repairing = false;
  postedAt = Number.NEGATIVE_INFINITY;
  patience = SILENCE_MILLISECONDS.usual;
  /** A link may take long to come up, which its pairing sees to. */
  heardAt = Number.POSITIVE_INFINITY;

  constructor(readonly link: Link) {}
}

export class MatchClient {
  roster: Roster;
  onClose?: (ending: Ending) => void;
  private readonly outputs: Outputs;
  private readonly meter = new LinkMeter();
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
    return { ...this.meter.figures(this.options.clock.now()), roundTrip, margin, transport: this.line?.link.transport };
  }

  attach(link: Link): void {
    const { name, canHost, clock } = this.options;
    const cartridge = cartridgeName(this.options.cartridge);
    const line = new Line(link);
    const hear = (read: (bytes: Uint8Array) => void) => (bytes: Uint8Array) => {
      line.heardAt = clock.now();
      this.guarded(() => read(bytes));
    };
    this.line = line;
    link.onPacket = hear((packet) => this.hearPacket(line, packet));
    link.onMessage = hear((message) => this.hearMessage(line, message));
    link.onRelayLost = () => {
      line.patience = SILENCE_MILLISECONDS.withoutRelay;
    };
    link.onClose = (ending) => this.lost(ending);
    const { places } = this.roster;
    const { wanted, data } = this;
    this.tell({ type: "hello", protocol: PROTOCOL, cartridge, name, canHost, places, wanted, data });
  }

  /** Unless it is `forGood`, the authority keeps the seats for a while. */
  detach({ forGood = false } = {}): void {
    if (forGood) this.tell({ type: "leave" });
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
      this.tell({ type: "data", data: event.json });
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
    if (line && now - this.updatedAt > OWN_PAUSE_MILLISECONDS) line.heardAt = Math.max(line.heardAt, now);
    this.updatedAt = now;
    if (line && now - line.heardAt > line.patience) this.fail("silent");
    else if (line?.heard !== undefined && prediction) {
      if (!line.repairing) this.guarded(() => this.catchUp(line, prediction, TICKS_AT_ONCE));
      const hopeless = line.arrived.length > MOST_TICKS_BEHIND;
      if ((prediction.differs || hopeless) && !line.repairing) this.tell({ type: "repair" });
      line.repairing ||= prediction.differs || hopeless;
      // Otherwise `step` is about to.
      if (now - line.postedAt >= IDLE_POST_MILLISECONDS && this.overdue === undefined) this.post(line);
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
    const waiting = line.outbox.unreceived;
    const gap = waiting.length > 0 ? BUSY_POST_MILLISECONDS : IDLE_POST_MILLISECONDS;
    const urgent = sample || waiting.some(({ moves }) => moves.length > 0);
    if (urgent || this.options.clock.now() - line.postedAt >= gap) this.post(line, prediction.tick + 1);
    prediction.guess(sample);
  }

  /** Runs `_draw(alpha)` and takes back what it did to the game. Gives whether it drew. */
  draw(alpha: number): boolean {
    return this.prediction?.states.drawAndUndo(alpha) ?? false;
  }

  /** The match as last confirmed, from which another authority can go on. */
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
    this.tell({ type: "want", wanted: this.wanted });
  }

  private tell(message: ClientMessage, bytes?: Uint8Array): void {
    this.line?.link.send(writeMessage(message, bytes));
  }

  private post(line: Line, tick = this.tick): void {
    const { outbox, heard = 0 } = line;
    const samples = outbox.unreceived;
    line.postedAt = this.options.clock.now();
    const stamp = Math.floor(line.postedAt) % STAMP_RANGE;
    const packet = writeInputs({ heard, tick, stamp, after: outbox.received, samples });
    if (packet.length <= LONGEST_REPEATED_BYTES) line.link.post(packet);
    else {
      this.tell({ type: "packet" }, packet);
      outbox.received = samples[samples.length - 1].tick;
    }
  }

  private hearPacket(line: Line, packet: Uint8Array): void {
    const { first, ticks, received, used, echo } = readConfirmation(packet);
    const now = this.options.clock.now();
    const last = first + ticks.length - 1;
    this.meter.heard(now);
    if (echo) line.pace.hear(echo, now);
    line.outbox.received = Math.max(line.outbox.received, received);
    // One that starts too late is waiting for a message, and will be repeated.
    if (line.heard === undefined || first > line.heard + 1 || last <= line.heard) return;
    if (line.arrived.length > 2 * MOST_TICKS_BEHIND) throw new RangeError("The state that was asked for never came.");
    line.arrived.push(...ticks.slice(line.heard + 1 - first));
    line.heard = last;
    line.used = used;
  }

  private hearMessage(line: Line, whole: Uint8Array): void {
    const { message, bytes } = readMessage(fromAuthority, whole);
    if (message.type === "packet") this.hearPacket(line, bytes);
    else if (message.type === "state") this.takeState(line, { ...message, state: bytes });
    else {
      const moved = message.places.some((place, own) => place !== this.roster.places[own]);
      this.roster = message;
      if (line.heard !== undefined) this.options.seated?.(moved);
    }
  }

  private catchUp(line: Line, prediction: Prediction, most: number): void {
    if (line.arrived.length === 0) return;
    const ticks = line.arrived.splice(0, most);
    line.outbox.played(line.used);
    const wrong = prediction.confirm(ticks, line.outbox.samples);
    if (wrong > 0) this.meter.lastCorrection = wrong;
  }

  private takeState(line: Line, { tick, seed, startDate, state }: Moment): void {
    const { cartridge, confirmed, repaired, joined } = this.options;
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
    if (prediction?.console.seed !== seed || prediction.console.startDate.seconds !== startDate.seconds) {
      prediction = new Prediction(cartridge, { seed, startDate }, this.outputs);
      prediction.onConfirmed = confirmed;
    }
    const later = (line.heard ?? 0) - tick;
    line.arrived = later > 0 ? line.arrived.slice(-later) : [];
    line.heard = tick + line.arrived.length;
    line.repairing = false;
    line.outbox.played(line.used);
    prediction.load(tick, state, line.outbox.samples);
    this.prediction = prediction;
    if (wasWrong) repaired?.(difference);
    if (isFirst) joined(prediction.console);
    this.post(line);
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
