// Phones as a player's controllers: their presses go to the game, or to the pause menu while that is open.
import type { PadOffer } from "../../../engine/devices/input/controls.ts";
import { type InputEvent, PLAYER_COUNT, type Rumble } from "../../../engine/devices/input/events.ts";
import type { NetRequest } from "../../../engine/devices/net/session.ts";
import { codeInLink, linkTo, readCode } from "../../../engine/net/codes.ts";
import { ENDINGS } from "../../../engine/net/endings.ts";
import type { Pairing } from "../../../engine/net/link/link.ts";
import { PadHost } from "../../../engine/net/pad/host.ts";
import type { PadView } from "../../../engine/net/pad/messages.ts";
import type { Page, Row } from "../../menu/menu.ts";
import { backRow, linkRow } from "../../menu/rows.ts";
import type { PlayerAddOn } from "../../player/options.ts";
import type { Player } from "../../player/player.ts";
import type { GameAddress } from "../address.ts";
import { invitationCard, withDirections } from "../card.ts";
import { Lobby } from "../lobby.ts";
import { PAGE_CLOCK } from "../platform.ts";
import { PhoneRoom } from "./room.ts";

const TITLE = "Add a phone";
const MENU_BUTTONS: PadOffer = { up: "", down: "", left: "", right: "", south: "Choose", east: "Back" };

export class Phones implements PlayerAddOn {
  private readonly host: PadHost;
  private readonly room: PhoneRoom;
  private readonly lobby: Lobby;
  /** Where presses go. What is down is let go whenever this changes. */
  private target: "game" | "menu" | "nowhere" = "game";

  constructor(
    private readonly player: Player,
    pairing: Pairing,
    private readonly address: GameAddress,
  ) {
    const { menu } = player;
    const changed = (): void => this.changed();
    this.lobby = new Lobby(player, () => (address.problem ? undefined : this.card()));
    this.host = new PadHost({
      seats: player.devices.seats,
      clock: PAGE_CLOCK,
      send: (event) => this.route(event),
      viewOf: (seat) => this.viewOf(seat),
      menuPressed: () => (menu.open ? menu.close() : player.openMenu()),
      changed,
    });
    const isInviting = (): boolean => this.lobby.visible || menu.page?.title === TITLE;
    const chosen = readCode(codeInLink(location.hash, "screen") ?? "");
    this.room = new PhoneRoom(pairing, { guest: (link) => this.host.accept(link), changed, isInviting }, chosen);
    menu.extend(() => linkRow(menu, TITLE, () => this.page()));
    if (this.room.isExpected) this.room.open();
  }

  beginFrame(playing: boolean): void {
    this.lobby.update();
    if (this.host.count === 0) return;
    const target = this.player.menu.open ? "menu" : playing ? "game" : "nowhere";
    if (target !== this.target) this.host.release();
    this.target = target;
    if (target !== "game") this.host.poll();
    this.host.refreshViews();
  }

  beforeTick(): void {
    if (this.target === "game") this.host.poll();
  }

  introduce(): void {
    this.host.announce();
  }

  rumble(pulse: Rumble): boolean {
    return this.host.rumble(pulse);
  }

  request(request: NetRequest): void {
    if (request.kind !== "phones") return;
    this.lobby.show(request);
    if (!this.address.problem) this.room.open();
  }

  destroy(): void {
    this.host.close();
    this.room.close();
  }

  private route(event: InputEvent): void {
    const { menu } = this.player;
    if (event.type === "seat" || this.target === "game") this.player.send(event);
    else if (this.target === "menu" && event.type === "pad" && event.down && !event.held) menu.command(event.button);
  }

  private viewOf(seat: number): PadView {
    const { console: game, menu, devices } = this.player;
    const shown = devices.seatInGame(seat);
    const offer = Object.entries(menu.open ? MENU_BUTTONS : game.controls.offer(shown));
    return {
      seat: shown,
      game: game.cartridge.manifest.name,
      buttons: Object.fromEntries(offer.map(([button, caption]) => [button, menu.say(caption)])),
      menu: menu.open ? "open" : game.controls.options.pauseMenu ? "closed" : "none",
    };
  }

  private changed(): void {
    this.lobby.redraw();
    if (this.player.menu.page?.title === TITLE) this.player.menu.refresh();
  }

  private card(): HTMLElement | undefined {
    const { code, state } = this.room;
    if (!code || state !== "open") return undefined;
    const { devices } = this.player;
    const taken: boolean[] = Array(PLAYER_COUNT).fill(false);
    for (const seat of taken.keys()) if (devices.seats.isPresent(seat)) taken[devices.seatInGame(seat)] = true;
    return invitationCard(linkTo(this.address.href, "pad", code), code, taken);
  }

  private seatRow(seat: number): Row[] {
    const { menu, devices } = this.player;
    const kind = devices.seats.at(seat)?.kind;
    const label = menu.say("Player %s", String(devices.seatInGame(seat) + 1));
    if (kind !== "phone") return kind ? [{ label, value: "Gamepad" }] : [];
    const remove = (): void => {
      this.host.remove(seat);
      menu.back();
    };
    const asking = (): Page => ({ title: label, rows: [backRow(menu), { label: "Free this seat", press: remove }] });
    return [{ label, value: devices.seats.isPresent(seat) ? "Phone" : "Phone, away", press: () => menu.push(asking) }];
  }

  private page(): Page {
    const { menu } = this.player;
    this.room.open();
    const { trouble, state } = this.room;
    const typed = `${this.address.href.replace(/^http:\/\/|index\.html$/g, "")}#pad`;
    const directions = this.address.problem ?? menu.say("Scan it, or open %s and type the code.", typed);
    const seats = Array.from({ length: PLAYER_COUNT }, (_, seat) => this.seatRow(seat)).flat();
    const sentence = state === "open" ? directions : trouble ? ENDINGS[trouble] : "Connecting…";
    return { title: TITLE, content: withDirections(this.card(), menu.say(sentence)), rows: [backRow(menu), ...seats] };
  }
}
