// A player's online play: opening and joining rooms, and swapping the player's console for the match's and back.
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import { FIXED_START_DATE } from "../../../engine/cartridge/start-date.ts";
import type { Console } from "../../../engine/console/console.ts";
import type { ConsoleHost } from "../../../engine/console/host.ts";
import type { Difference, States } from "../../../engine/console/states.ts";
import { PLAYER_COUNT } from "../../../engine/devices/input/events.ts";
import { codeInLink, linkTo, readCode } from "../../../engine/net/codes.ts";
import type { Ending } from "../../../engine/net/endings.ts";
import type { Link, Pairing } from "../../../engine/net/link/link.ts";
import type { Clock } from "../../../engine/net/link/platform.ts";
import { Authority } from "../../../engine/net/match/authority/authority.ts";
import { MatchClient } from "../../../engine/net/match/client/client.ts";
import { MatchSession } from "../../../engine/net/match/session.ts";
import type { MatchStart } from "../../../engine/net/match/wire/messages.ts";
import type { PlayerAddOn } from "../../player/options.ts";
import type { Player } from "../../player/player.ts";
import { Memo, randomCode } from "../platform.ts";
import { playOnAlone, savesOf, startFrom, storeSave } from "./own-game.ts";
import { MatchPilot } from "./pilot.ts";
import { SteadyClock } from "./steady-clock.ts";
import { lastVisitTo, noteVisit, type Visit } from "./visit.ts";

/** What `mote run` adds. */
export interface MatchTools {
  wrap?(link: Link, clock: Clock): Link;
  repaired?(difference: Difference | undefined): void;
  drawn?(states: States, alpha: number): void;
  codeSwapper?: ConsoleHost["codeSwapper"];
}

/** Every screen hashes whenever the authority does, so a large state must not make that a stutter. */
const HASH_SHARE = 0.02;

const ignore = (): void => {};

export class Match implements PlayerAddOn {
  tools?: MatchTools;
  /** Called whenever anything that the menu shows may have changed. */
  onChange?: () => void;
  /** Why the last match, or try at one, ended by itself. */
  ending?: Ending;
  session?: MatchSession;
  client?: MatchClient;
  private pilot?: MatchPilot;
  /** The match's console, while the player shows it. */
  private shown?: Console;
  /** Whether the match grew from this screen's own game and has had no other host, so that its saves are kept. */
  isOwnGame = false;
  private clock?: Clock;
  private name = "";
  /** Only the server sees this. */
  private readonly key = new Memo("mote owner").secret();

  constructor(
    private readonly player: Player,
    private readonly pairing: Pairing,
  ) {
    player.devices.seatInGame = (own) => (this.shown ? (this.client?.roster.places[own] ?? own) : own);
  }

  /** Whether the player shows a match, as against trying to reach one. */
  get playing(): boolean {
    return this.shown !== undefined;
  }

  /** Any game may go online at any moment, so each must be able to give its state. */
  adjustHost(host: ConsoleHost): void {
    host.keepsStates = true;
    host.canGoOnline = true;
  }

  /** Somebody has given the player another console, as a restart does. */
  swapped(): void {
    if (this.shown && this.player.console !== this.shown) this.stop({ forGood: true });
  }

  open(): void {
    this.begin()?.open(() => randomCode(this.pairing.codeLength), this.ownStart);
  }

  /** Opens a room of that code in this page, or after a reload, goes back to it. */
  host(code: string): void {
    if (lastVisitTo(code)) this.join(code);
    else this.begin()?.host(code, this.ownStart);
  }

  /** With `waits`, a room that is not there yet is waited for. `seat` is the one to ask for. */
  join(typed: string, { waits = false, seat = null }: { waits?: boolean; seat?: number | null } = {}): void {
    const code = readCode(codeInLink(typed, "room") ?? typed);
    const visit = code ? lastVisitTo(code) : undefined;
    if (!code) this.ended("unknown");
    else if (visit?.hosted) this.begin(visit)?.reclaim(code, this.ownStart);
    else this.begin(visit ?? { places: Array(PLAYER_COUNT).fill(null).with(0, seat) })?.join(code, { waits });
  }

  /** The host's own game goes on from where the match is. A guest's starts again, with their own saves. */
  leave({ playsOn = true } = {}): void {
    const { player, shown } = this;
    // Under `mote run` every run is recorded from its start, which a loaded state would spoil.
    const moment =
      playsOn && this.isOwnGame && !this.tools && shown && !shown.halted ? this.client?.moment() : undefined;
    this.stop({ forGood: true });
    if (moment) playOnAlone(player, moment.state);
    else if (shown) player.restart();
  }

  /** The page is closing, and may be back in a moment. */
  suspend(): void {
    this.session?.leave();
  }

  /** For a screen that hosts: starts the game again, with everybody in the room. */
  restart(): void {
    const { seed, startDate = FIXED_START_DATE } = this.player.createHost();
    this.session?.restart(() => ({
      tick: 0,
      seed,
      startDate,
      saves: this.isOwnGame ? savesOf(this.player) : undefined,
    }));
  }

  private readonly ownStart = (): MatchStart => {
    this.isOwnGame = true;
    return startFrom(this.player);
  };

  private begin(visit?: Partial<Visit>): MatchSession | undefined {
    const { player, tools } = this;
    if (this.session) return undefined;
    if (player.console.lua.tier !== "compiled") {
      this.ended("interpreted");
      return undefined;
    }
    this.name = visit?.name ?? randomCode();
    this.clock ??= new SteadyClock();
    const { clock } = this;
    const client = new MatchClient({
      cartridge: player.console.cartridge,
      clock,
      host: player.createHost(),
      name: this.name,
      canHost: true,
      places: visit?.places,
      seatData: player.seatData,
      joined: (game) => this.joined(client, game, clock),
      seated: (moved) => this.seated(client, moved),
      repaired: tools?.repaired,
    });
    this.client = client;
    this.ending = undefined;
    this.isOwnGame = false;
    this.session = new MatchSession({
      pairing: this.pairing,
      clock,
      client,
      key: this.key,
      createAuthority: (code, start) => this.createAuthority({ code, cartridge: client.cartridge, clock }, start),
      wrap: (link) => tools?.wrap?.(link, clock) ?? link,
      // Under `mote run`, a save reaches the screens at different moments.
      alsoPassing: tools ? ["cartridge"] : [],
      changed: () => this.onChange?.(),
      ended: (ending) => this.ended(ending),
    });
    return this.session;
  }

  private createAuthority(
    room: { code: string; cartridge: Cartridge; clock: Clock },
    getStart: () => MatchStart,
  ): Authority | undefined {
    const { now, timeoutSeconds, adaptsTimeout, warn } = this.player.createHost();
    const { codeSwapper } = this.tools ?? {};
    try {
      return new Authority({
        ...room,
        start: getStart(),
        // This screen's client says all that the game does.
        host: { now, timeoutSeconds, adaptsTimeout, log: ignore, warn: ignore, error: ignore, codeSwapper },
        handsOver: true,
        hashShare: () => HASH_SHARE,
        records: this.tools !== undefined,
        saved: (key, text) => this.isOwnGame && storeSave(this.player, key, text),
        unsendable: warn,
      });
    } catch (thrown) {
      warn(`This game cannot go online: ${(thrown as Error).message}.`);
      return undefined;
    }
  }

  private joined(client: MatchClient, game: Console, clock: Clock): void {
    const { player, session, tools } = this;
    this.isOwnGame &&= session?.authority !== undefined;
    this.pilot?.stop();
    this.pilot = new MatchPilot(player, client, clock, () => this.session?.authority !== undefined);
    this.pilot.onDrawn = (alpha) => client.states && tools?.drawn?.(client.states, alpha);
    this.shown = game;
    player.pilot = this.pilot;
    history.replaceState(null, "", linkTo(location.href, "room", session?.code ?? ""));
    this.seated(client, true);
    session?.joined();
  }

  private seated(client: MatchClient, moved: boolean): void {
    const { code = "", authority } = this.session ?? {};
    noteVisit({ code, name: this.name, places: client.roster.places, hosted: authority !== undefined });
    // A swap tells the console of every device again.
    if (moved && this.shown) this.player.swap(this.shown);
    this.onChange?.();
  }

  private stop(options: { forGood: boolean }): void {
    this.session?.leave(options);
    this.pilot?.stop();
    if (codeInLink(location.hash, "room") !== undefined) history.replaceState(null, "", location.href.split("#")[0]);
    noteVisit(undefined);
    this.session = this.client = this.pilot = this.shown = this.player.pilot = undefined;
    this.onChange?.();
  }

  private ended(ending: Ending): void {
    this.leave({ playsOn: ending !== "crashed" });
    this.ending = ending;
    this.onChange?.();
  }
}
