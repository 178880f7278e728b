// A player's online play: opening and joining rooms, and swapping the player's console for the match's and back.
import type { Cartridge } from "../../../engine/cartridge/cartridge.ts";
import type { Console } from "../../../engine/console/console.ts";
import type { ConsoleHost } from "../../../engine/console/host.ts";
import { type Difference, States } from "../../../engine/console/states.ts";
import { saveKey } from "../../../engine/devices/saves/storage.ts";
import { codeInLink, linkTo, readCode } from "../../../engine/net/codes.ts";
import type { Ending } from "../../../engine/net/endings.ts";
import type { Link, Pairing } from "../../../engine/net/link/link.ts";
import type { Clock } from "../../../engine/net/link/platform.ts";
import { Authority } from "../../../engine/net/match/authority/authority.ts";
import { leavingEvents } from "../../../engine/net/match/authority/seating.ts";
import { MatchClient } from "../../../engine/net/match/client/client.ts";
import { MatchSession } from "../../../engine/net/match/session.ts";
import { type MatchStart, type Moment, placesSchema } from "../../../engine/net/match/wire/messages.ts";
import type { PlayerAddOn } from "../../player/options.ts";
import type { Player } from "../../player/player.ts";
import { Memo, randomCode } from "../platform.ts";
import { MatchPilot } from "./pilot.ts";
import { SteadyClock } from "./steady-clock.ts";

/** What `mote run` adds. */
export interface MatchTools {
  wrap?(link: Link, clock: Clock): Link;
  repaired?(difference: Difference | undefined): void;
  drawn?(states: States, alpha: number): void;
  /** This screen is about to host its own game, which then records itself. */
  hosting?(): void;
}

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
  /** Whether the match grew from this screen's own game, whose saves it then keeps. */
  private isOwnGame = false;
  private clock?: Clock;
  private readonly name = new Memo("mote player").secret();
  private readonly places = new Memo("mote places");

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
  }

  /** Somebody has given the player another console, as a restart does. */
  swapped(): void {
    if (this.shown && this.player.console !== this.shown) this.stop({ forGood: true });
  }

  open(): void {
    this.begin()?.open(
      () => randomCode(this.pairing.codeLength),
      () => this.ownStart(),
    );
  }

  host(code: string): void {
    this.begin()?.host(code, () => this.ownStart());
  }

  join(typed: string, options?: { waits: boolean }): void {
    const code = readCode(codeInLink(typed, "room") ?? typed);
    if (code) this.begin()?.join(code, options);
    else this.ended("unknown");
  }

  /** The host's own game goes on from where the match is. A guest's starts again, with their own saves. */
  leave(): void {
    const { player, shown } = this;
    const moment = this.isOwnGame && shown && !shown.halted ? this.client?.moment() : undefined;
    this.stop({ forGood: true });
    if (!shown) return;
    player.restart();
    if (!moment) return;
    States.of(player.console).load(moment.state);
    for (const event of leavingEvents()) player.send(event);
    player.swap(player.console);
    player.console.resumeOutput();
  }

  /** The page is closing, and may be back in a moment. */
  suspend(): void {
    this.session?.leave();
  }

  /** Moves the match to another version of the game, which every screen is about to have. */
  changeCartridge(cartridge: Cartridge, convert: (moment: Moment) => MatchStart): void {
    const { code, authority } = this.session ?? {};
    const moment = authority?.moment();
    const { isOwnGame } = this;
    if (!code) return;
    this.session?.leave({ ending: "restarting" });
    this.session = undefined;
    const session = this.begin(cartridge);
    this.isOwnGame = isOwnGame;
    if (moment) session?.host(code, () => convert(moment));
    else session?.join(code, { waits: true });
  }

  private ownStart(): MatchStart {
    const { console: game, storage } = this.player;
    const { id } = game.cartridge.manifest;
    const saves = new Map(Array.from(storage.saves(), ([name, text]) => [saveKey(id, name), text]));
    this.isOwnGame = true;
    return { tick: game.ticks, seed: game.seed, startDate: game.startDate, state: States.of(game).toBytes(), saves };
  }

  private begin(cartridge = this.player.console.cartridge): MatchSession | undefined {
    const { player, tools } = this;
    if (this.session) return undefined;
    if (player.console.lua.tier !== "compiled") {
      this.ended("interpreted");
      return undefined;
    }
    this.clock ??= new SteadyClock();
    const { clock } = this;
    const client = new MatchClient({
      cartridge,
      clock,
      host: player.createHost(),
      name: this.name,
      canHost: true,
      places: placesSchema.safeParse(JSON.parse(this.places.read() ?? "null")).data,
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
      key: this.name,
      createAuthority: (code, start, inherited) => this.createAuthority({ code, cartridge, clock }, start, inherited),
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
    inherited: boolean,
  ): Authority | undefined {
    const { now, timeoutSeconds, adaptsTimeout, warn } = this.player.createHost();
    try {
      if (!inherited) this.tools?.hosting?.();
      return new Authority({
        ...room,
        start: getStart(),
        // This screen's client says all that the game does.
        host: { now, timeoutSeconds, adaptsTimeout, log: ignore, warn: ignore, error: ignore },
        handsOver: true,
        records: this.tools !== undefined,
        saved: (key, text) => this.store(key, text),
        unsendable: warn,
      });
    } catch (thrown) {
      warn(`This game cannot go online: ${(thrown as Error).message}.`);
      return undefined;
    }
  }

  private store(key: string, text: string): void {
    try {
      if (this.isOwnGame) this.player.storage.write(key, text);
    } catch {
      // The player's storage has told them. The match keeps the save, as it does for everybody else.
    }
  }

  private joined(client: MatchClient, game: Console, clock: Clock): void {
    const { player, session, tools } = this;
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
    this.places.write(JSON.stringify(client.roster.places));
    // A swap tells the console of every device again.
    if (moved && this.shown) this.player.swap(this.shown);
    this.onChange?.();
  }

  private stop(options: { forGood: boolean }): void {
    this.session?.leave(options);
    this.pilot?.stop();
    if (codeInLink(location.hash, "room") !== undefined) history.replaceState(null, "", location.href.split("#")[0]);
    this.places.write(undefined);
    this.session = this.client = this.pilot = this.shown = this.player.pilot = undefined;
    this.onChange?.();
  }

  private ended(ending: Ending): void {
    this.leave();
    this.ending = ending;
    this.onChange?.();
  }
}
