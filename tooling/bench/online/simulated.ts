// The figures that need no real network. Only `correcting` reads a real clock.
import { installedPath } from "../../../cli/installation.ts";
import { pack } from "../../../cli/pack/pack.ts";
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { TICKS_PER_SECOND } from "../../../engine/cartridge/tick-rate.ts";
import { PLAYER_COUNT } from "../../../engine/devices/input/events.ts";
import type { LuaTable } from "../../../engine/lua/values.ts";
import type { Link } from "../../../engine/net/link/link.ts";
import type { Conditions } from "../../../engine/net/link/simulated.ts";
import { SimulatedMatch, SimulatedScreen } from "../../testing/net/simulated-match.ts";
import { VirtualClock } from "../../testing/net/virtual-clock.ts";
import { percentile, type Row } from "../measure.ts";

const BAD: Conditions = { lag: 150, jitter: 30, loss: 0.1 };
/** The share of frames in which a busy player moves the stick, and in which they press or release fire. */
const [STEERING, FIRING] = [0.8, 0.1];
/** Boat Battle's lobby and countdown are over by then. */
const START_SECONDS = 5;
const SETTLING_SECONDS = 2;

/** Counts each seat's presses in `presses`, where both the hash and the benchmark see them. */
const COUNTING = `
presses = { 0, 0, 0, 0, 0, 0, 0, 0 }
local play = _update
function _update()
  for player = 1, 8 do
    if ctrl.pressed("south", player) then presses[player] = presses[player] + 1 end
  end
  play()
end`;

function example(name: string): Cartridge {
  const { cartridge } = pack(installedPath(`carts/${name}`));
  const sources = new Map(cartridge.sources).set("game.lua", cartridge.sources.get("game.lua") + COUNTING);
  return { ...cartridge, sources };
}

function pressesSeenBy({ lua }: SimulatedScreen["console"], player: number): number {
  return lua.index(lua.get(lua.globals, "presses") as LuaTable, player + 1) as number;
}

/** A player with a gamepad, whose stick is hardly ever still. */
class BusyPlayer {
  readonly screen: SimulatedScreen;
  readonly traffic = { up: 0, down: 0 };
  presses = 0;
  playing = false;
  private firing = false;
  private angle = 0;

  constructor(
    private readonly match: SimulatedMatch,
    conditions: Conditions,
  ) {
    this.screen = match.join(conditions, { traffic: this.traffic });
    this.screen.beforeFrame = () => this.play();
  }

  private play(): void {
    const { match, screen } = this;
    if (!this.playing) return;
    if (match.random() < STEERING) {
      this.angle += match.random() - 0.5;
      screen.client.send({ type: "stick", player: 0, source: "gamepad", x: Math.sin(this.angle), y: 0.5 });
    }
    if (match.random() >= FIRING) return;
    this.firing = !this.firing;
    if (this.firing) this.presses++;
    screen.set("south", this.firing);
  }
}

function startPlaying(match: SimulatedMatch, players: BusyPlayer[]): void {
  match.run(SETTLING_SECONDS);
  for (const player of players) player.playing = true;
  match.run(START_SECONDS);
  if (match.authority.console.error) throw new Error(match.log.join("\n"));
}

export function ownInput(): Row[] {
  const match = new SimulatedMatch(example("sunset-volley"));
  const screen = match.join({ lag: 100 });
  match.run(SETTLING_SECONDS);
  const late = Array.from({ length: 100 }, (_, press) => {
    match.run(0.05 + match.random() * 0.05);
    const offline = screen.client.tick + 1;
    screen.set("south", true);
    while (pressesSeenBy(screen.console, 0) <= press) match.run(0.001);
    const ticks = screen.client.tick - offline;
    screen.set("south", false);
    return ticks;
  });
  const name = "Own input on screen at a 100 ms round trip, at worst";
  return [{ name, unit: "ticks late", mote: Math.max(...late), target: "At most 1" }];
}

export function eightSeats(seconds: number): Row[] {
  const match = new SimulatedMatch(example("boat-battle"));
  const players = Array.from({ length: PLAYER_COUNT }, () => new BusyPlayer(match, BAD));
  startPlaying(match, players);
  match.run(seconds - START_SECONDS);
  for (const player of players) player.playing = false;
  match.run(SETTLING_SECONDS);
  const total = (count: (player: BusyPlayer) => number): number => players.reduce((sum, each) => sum + count(each), 0);
  const lost = ({ presses, screen }: BusyPlayer): number =>
    Math.abs(presses - pressesSeenBy(match.authority.console, screen.client.players[0]));
  const name = `8 seats of Boat Battle for ${seconds} s at 150 ms, 30 ms of jitter and 10% loss`;
  return [
    { name, unit: "differences in state", mote: total(({ screen }) => screen.repairs.length), target: "None" },
    { name, unit: `presses lost of ${total(({ presses }) => presses)}`, mote: total(lost), target: "None" },
    { name, unit: "stalled frames", mote: total(({ screen }) => screen.stalls), target: "None" },
  ];
}

export function frozenSeat(): Row[] {
  const frozenSeconds = 5;
  const match = new SimulatedMatch(example("boat-battle"));
  const conditions: Conditions = { lag: 150 };
  const players = [new BusyPlayer(match, conditions), new BusyPlayer(match, { lag: 150 })];
  const [frozen, other] = players.map(({ screen }) => screen);
  startPlaying(match, players);
  const before = other.client.tick;
  frozen.frozen = true;
  conditions.stalledUntil = match.clock.now() + frozenSeconds * 1000;
  match.run(frozenSeconds);
  const lost = Math.max(other.stalls, frozenSeconds * TICKS_PER_SECOND - (other.client.tick - before));
  frozen.frozen = false;
  // The virtual clock stands still while it catches up, so the real time of that work is added.
  const began = match.clock.now() + performance.now();
  while (frozen.client.tick <= match.authority.tick) match.run(0.001);
  const back = match.clock.now() + performance.now() - began;
  return [
    { name: "One seat of Boat Battle frozen for 5 s: the other", unit: "ticks lost", mote: lost, target: "None" },
    { name: "The frozen seat is playing again", unit: "ms", mote: back, target: "Within 1000" },
  ];
}

export function payload(): Row[] {
  const seconds = 10;
  const match = new SimulatedMatch(example("sunset-volley"));
  return [{ lag: 100 }, BAD].flatMap((conditions) => {
    const players = Array.from({ length: 4 }, () => new BusyPlayer(match, conditions));
    startPlaying(match, players);
    for (const { traffic } of players) Object.assign(traffic, { up: 0, down: 0 });
    match.run(seconds);
    for (const { screen } of players) screen.client.detach({ forGood: true });
    return (["up", "down"] as const).map((way) => ({
      name: `Payload ${way}, four busy sticks, ${conditions === BAD ? "150 ms with jitter and loss" : "100 ms"}`,
      unit: "kB a second",
      mote: Math.max(...players.map(({ traffic }) => traffic[way])) / seconds / 1000,
      target: "At most 3",
    }));
  });
}

interface Happening {
  at: number;
  happen(link: Link, screen: SimulatedScreen): void;
}

/** Plays a match of eight, and gives all that happened to one screen, with the times. */
function oneScreensPart(cartridge: Cartridge, seconds: number): Happening[] {
  const match = new SimulatedMatch(cartridge);
  const part: Happening[] = [];
  const note = (happen: Happening["happen"]): number => part.push({ at: match.clock.now(), happen });
  const players = Array.from({ length: PLAYER_COUNT }, () => new BusyPlayer(match, { lag: 150 }));
  const [{ screen }] = players;
  const { client } = screen;
  const link = match.link({ lag: 150 });
  client.detach();
  client.attach(link);
  for (const way of ["onPacket", "onMessage"] as const) {
    const hear = link[way];
    link[way] = (bytes) => {
      note((again) => again[way]?.(bytes));
      hear?.(bytes);
    };
  }
  const send = client.send.bind(client);
  client.send = (event) => {
    note((_, again) => again.client.send(event));
    send(event);
  };
  startPlaying(match, players);
  match.run(seconds);
  return part;
}

/**
 * All that a page does in a frame but show the picture: take confirmations, go back, play again, tick and draw. The
 * screen plays its part again alone, as in a page, so that it shares no cache or collector with eight other consoles.
 */
export function correcting(seconds: number): Row[] {
  const cartridge = example("boat-battle");
  const part = oneScreensPart(cartridge, seconds);
  const clock = new VirtualClock();
  const screen = new SimulatedScreen(cartridge, clock, "alone", { draws: true });
  const link: Link = { transport: "direct", send() {}, post() {}, close() {} };
  const frames: number[] = [];
  let [began, confirmed] = [0, 0];
  screen.client.attach(link);
  screen.beforeFrame = () => {
    [began, confirmed] = [performance.now(), screen.client.confirmed];
  };
  screen.afterFrame = () => {
    const isWarm = clock.now() > (SETTLING_SECONDS + START_SECONDS) * 1000;
    if (isWarm && screen.client.confirmed > confirmed) frames.push(performance.now() - began);
  };
  for (const { at, happen } of part) {
    clock.advance(at - clock.now());
    happen(link, screen);
  }
  const { lastCorrection } = screen.client.figures;
  if (screen.endings.length + screen.repairs.length > 0) throw new Error("The screen did not follow the match.");
  return [
    {
      name: `A frame of Boat Battle that corrects about ${lastCorrection} ticks, with 8 busy seats at 150 ms for ${seconds} s`,
      unit: "ms",
      mote: percentile(frames, 0.5),
      p99: percentile(frames, 0.99),
      target: "p99 under 8",
    },
  ];
}
