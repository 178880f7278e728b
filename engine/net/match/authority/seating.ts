// Who sits where in a match, and the events that tell the game.
import { TICKS_PER_SECOND } from "../../../cartridge/tick-rate.ts";
import { type InputEvent, PLAYER_COUNT } from "../../../devices/input/events.ts";
import { SeatRegistry } from "../../seat-registry.ts";
import { writeMessage } from "../wire/messages.ts";
import type { Member } from "./member.ts";

const PLAYERS = [...Array(PLAYER_COUNT).keys()];
/** After a handover or a reload, players stay seated this long while they find the new host. */
const HANDOVER_TICKS = 3 * TICKS_PER_SECOND;
/** About what a change of seats makes everybody be sent. */
const RESEATING_BYTES = 1024;

/** Leaves a seat with nothing held and no devices. */
function emptying(player: number): InputEvent[] {
  const sources = ["gamepad", "phone"] as const;
  return [
    { type: "release", player },
    { type: "seatData", player },
    ...sources.map((source) => ({ type: "seat", player, source, connected: false }) as const),
  ];
}

/** A new host knows nobody's secret, so it takes each screen's word for where it sat. */
function inheritedName(player: number): string {
  return `seat ${player}`;
}

/** What makes a console that was in a match one screen's own again. */
export function leavingEvents(): InputEvent[] {
  const detach = (player: number): InputEvent => ({ type: "keyboard", player, attached: false });
  return [{ type: "room" }, ...PLAYERS.flatMap((player) => [...emptying(player), detach(player)])];
}

export class Seating {
  /** In the order in which they came. */
  readonly members = new Set<Member>();
  private readonly registry: SeatRegistry;
  private readonly events: InputEvent[];
  /** The seats of a match that was handed over whose players have yet to come back. */
  private readonly awaited: boolean[];
  /** Those of them that nobody has claimed. They are kept as after a drop. */
  private readonly unclaimed = new Set<number>();
  private changed = true;
  private ticks = 0;

  /** `attached` is who the game has in its seats now. `handsOver` is whether a member may take over one day. */
  constructor(
    code: string,
    private readonly attached: boolean[],
    private readonly handsOver: boolean,
    now: () => number,
  ) {
    this.awaited = [...attached];
    this.registry = new SeatRegistry(now);
    for (const player of PLAYERS.filter((each) => attached[each])) {
      this.registry.take("remote", [inheritedName(player)], player);
      this.registry.leave(player);
      this.unclaimed.add(player);
    }
    this.events = [{ type: "room", code }, ...PLAYERS.flatMap(emptying)];
  }

  /** Whether anybody is seated, or has a seat kept for them. */
  get isInUse(): boolean {
    return this.members.size > 0 || PLAYERS.some((player) => this.registry.at(player));
  }

  add(member: Member): void {
    this.members.add(member);
    this.changed = true;
  }

  /** Unless it has left `forGood`, its seats are kept for a while. */
  remove(member: Member, forGood: boolean): void {
    for (const own of PLAYERS) this.unseat(member, own, forGood);
    this.members.delete(member);
    this.changed = true;
  }

  want(member: Member, wanted: readonly number[]): void {
    member.spend(RESEATING_BYTES);
    for (const own of PLAYERS) if (!wanted.includes(own)) this.unseat(member, own, false);
    member.wanted = wanted;
    this.changed = true;
  }

  /** Whoever is seated stays so for a moment, though their link has gone. */
  awaitReturn(): void {
    for (const player of PLAYERS) this.awaited[player] = this.attached[player];
    this.ticks = 0;
  }

  /** Its page has brought something else for its first seat. */
  describe(member: Member, data: string | undefined): void {
    member.data = data;
    this.tellData(member);
  }

  /** Gives out free seats, tells the members of any change, and gives the events for the next tick. */
  update(): InputEvent[] {
    const { registry, attached, events } = this;
    if (++this.ticks === HANDOVER_TICKS) this.changed = true;
    if (this.ticks % TICKS_PER_SECOND === 0) this.changed ||= this.hasSeatToGive();
    if (!this.changed) return events.splice(0);
    this.changed = false;
    for (const member of this.members) {
      const { wanted, places } = member;
      for (const own of wanted) {
        if (places[own] !== null) continue;
        places[own] = this.seatFor(member, own) ?? null;
        if (own === 0 && member.data !== undefined) this.tellData(member);
      }
    }
    for (const player of PLAYERS) {
      if (registry.isPresent(player) || this.ticks >= HANDOVER_TICKS) this.awaited[player] = false;
      const present = registry.isPresent(player) || this.awaited[player];
      if (present !== attached[player]) events.push({ type: "keyboard", player, attached: present });
      attached[player] = present;
    }
    this.tellMembers();
    return events.splice(0);
  }

  private seatFor({ hello }: Member, own: number): number | undefined {
    const wish = hello.places[own] ?? undefined;
    const claims = wish !== undefined && this.unclaimed.has(wish) ? [inheritedName(wish)] : [];
    const player = this.registry.take("remote", [`${hello.name}/${own}`, ...claims], wish);
    if (player !== undefined) this.unclaimed.delete(player);
    return player;
  }

  /** A seat that was kept for somebody becomes free with no event. */
  private hasSeatToGive(): boolean {
    const waits = ({ wanted, places }: Member): boolean => wanted.some((own) => places[own] === null);
    return [...this.members].some(waits) && PLAYERS.some((player) => !this.registry.at(player));
  }

  private tellData(member: Member): void {
    const [player] = member.places;
    if (player === null) return;
    const event = { type: "seatData", player, json: member.data } as const;
    // Only the last word on a seat counts, so a screen that repeats itself cannot swell a tick.
    const earlier = this.events.findLastIndex((each) => each.type === "seatData" && each.player === player);
    if (earlier < 0) this.events.push(event);
    else this.events[earlier] = event;
  }

  private unseat(member: Member, own: number, forGood: boolean): void {
    const player = member.places[own];
    if (player === null) return;
    member.giveUp(own);
    if (forGood) this.registry.clear(player);
    else this.registry.leave(player);
    this.events.push(...emptying(player));
  }

  private tellMembers(): void {
    const members = [...this.members];
    const spectators = members.filter(({ places }) => places.every((place) => place === null)).length;
    const heirs = this.handsOver ? members.filter(({ hello }) => hello.canHost) : [];
    for (const member of members) {
      const heir = heirs.includes(member) ? heirs.indexOf(member) : undefined;
      member.link.send(writeMessage({ type: "roster", places: member.places, taken: this.attached, spectators, heir }));
    }
  }
}
