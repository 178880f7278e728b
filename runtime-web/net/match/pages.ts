// All that a player sees of online play: the pause menu's pages, a line over the picture, and a game's own lobby.
import type { NetRequest } from "../../../engine/devices/net/session.ts";
import { linkTo } from "../../../engine/net/codes.ts";
import { ENDINGS, type Ending } from "../../../engine/net/endings.ts";
import { element } from "../../dom.ts";
import type { Page, Row } from "../../menu/menu.ts";
import { backRow, linkRow } from "../../menu/rows.ts";
import type { PlayerAddOn } from "../../player/options.ts";
import type { Player } from "../../player/player.ts";
import type { GameAddress } from "../address.ts";
import { invitationCard, withDirections } from "../card.ts";
import { Lobby } from "../lobby.ts";
import type { Match } from "./match.ts";

const [ROOM, JOIN, JOINING] = ["Play online", "Join with a code", "Joining"];
const FIGURES_MILLISECONDS = 500;
const SENTENCES: Record<Ending, string> = {
  ...ENDINGS,
  unknown: "No room has this code. It may have closed.",
  unanswered: "Nobody answers to this code. The room may have closed, or be out of reach of this network.",
  left: "The host has left.",
  full: "The room is full.",
};

export const MATCH_STYLE = `
.overlay > .match-notice {
  position: absolute; top: 10px; left: 50%; translate: -50%; max-width: 80%; padding: .3em .9em; border-radius: 1em;
  background: #161924e0; font-size: 14px; text-align: center; pointer-events: none;
}
.panel .code {
  display: block; box-sizing: border-box; width: calc(100% - 1.5em); margin: 0 auto .6em; padding: .5em; border: 0;
  border-radius: .4em; background: #fff; color: #14161f; font: 700 1.1em ui-monospace, monospace; text-align: center;
  user-select: text; -webkit-user-select: text;
}
.panel .link { background: #303548; color: inherit; font: .8em ui-monospace, monospace; }
`;

export class MatchPages implements PlayerAddOn {
  private readonly notice = element("div", { className: "match-notice", role: "status", hidden: true });
  private readonly lobby: Lobby;
  private copied = false;
  private figuresAt = 0;

  constructor(
    private readonly player: Player,
    private readonly match: Match,
    private readonly address: GameAddress,
  ) {
    const { menu } = player;
    this.lobby = new Lobby(player, () => this.card());
    match.onChange = () => this.changed();
    player.overlay.append(this.notice);
    menu.extend(() => {
      if (match.session) return linkRow(menu, "Invite or leave", () => this.roomPage());
      return [{ label: `${menu.say(ROOM)}…`, press: () => this.open() }, linkRow(menu, JOIN, () => this.codePage())];
    });
  }

  beginFrame(): void {
    this.lobby.update();
    if (!this.match.playing || performance.now() - this.figuresAt < FIGURES_MILLISECONDS) return;
    this.figuresAt = performance.now();
    this.player.menu.refreshNote();
  }

  /** It comes from inside a tick, which must end before the console can be swapped. */
  request(request: NetRequest): void {
    const { match, player } = this;
    if (request.kind === "invite") this.lobby.show(request);
    else if (request.kind !== "phones" && !match.session) {
      queueMicrotask(() => {
        if (match.session || player.menu.open) return;
        if (request.kind === "host") match.open();
        else if (request.kind === "join" && request.code) this.join(request.code);
        else this.interruptWith(() => this.codePage());
      });
    }
  }

  join(typed: string): void {
    this.player.menu.close();
    this.interruptWith(() => this.joiningPage());
    this.match.join(typed);
  }

  private get link(): string | undefined {
    const code = this.match.playing && this.match.session?.code;
    return code ? linkTo(this.address.href, "room", code) : undefined;
  }

  private interruptWith(page: () => Page): void {
    this.player.devices.release();
    this.player.menu.push(page);
  }

  private open(): void {
    this.copied = false;
    this.player.menu.push(() => this.roomPage());
    this.match.open();
  }

  private changed(): void {
    const { match, player, notice } = this;
    const { menu } = player;
    const trouble = match.playing ? match.session?.trouble : undefined;
    const watching = match.playing && match.client?.players.length === 0;
    const hosting = match.session?.authority !== undefined;
    const outlook = hosting ? "Nobody new can join for now." : "Reconnecting…";
    if (trouble) notice.textContent = `${menu.say(SENTENCES[trouble])} ${menu.say(outlook)}`;
    else notice.textContent = watching ? menu.say("Every seat is taken, so you are watching.") : "";
    notice.hidden = notice.textContent === "";
    this.lobby.redraw();

    const title = menu.page?.title;
    if (title === JOINING && match.playing) menu.close();
    else if (title === JOINING || title === ROOM) menu.refresh();
    else if (match.ending) this.interruptWith(() => this.roomPage());
  }

  private card(): HTMLElement | undefined {
    const { link, match } = this;
    return link ? invitationCard(link, match.session?.code ?? "", match.client?.roster.taken ?? []) : undefined;
  }

  private waitingPage(title: string, sentence: string): Page {
    const { match, player } = this;
    const stop = (): void => {
      player.menu.close();
      match.ending = undefined;
      match.leave();
    };
    const content = withDirections(undefined, player.menu.say(match.ending ? SENTENCES[match.ending] : sentence));
    return { title, content, rows: [{ label: match.ending ? "Play alone" : "Cancel", press: stop }] };
  }

  private joiningPage(): Page {
    return this.waitingPage(JOINING, "Finding the room…");
  }

  private roomPage(): Page {
    const { link, match, player } = this;
    const { menu } = player;
    if (!link) return this.waitingPage(ROOM, "Opening a room…");
    const { players = [], roster } = match.client ?? {};
    const field = element("input", { className: "code link", ariaLabel: "Link", readOnly: true, value: link });
    field.onfocus = () => field.select();
    const leave = (): void => {
      menu.close();
      match.leave();
    };
    const rows: Row[] = [
      { label: this.copied ? "Copied" : "Copy the link", press: () => this.copy(link, field) },
      backRow(menu),
      { label: "Leave the room", press: leave },
    ];
    const content = withDirections(this.card(), menu.say(this.address.problem ?? "Send this link to your friends."));
    const you = players.length > 0 ? menu.say("You are player %s.", players.map((each) => each + 1).join(", ")) : "";
    const watching = roster?.spectators ? menu.say("%s watching.", String(roster.spectators)) : "";
    content.append(field);
    return { title: ROOM, content, rows, note: `${you} ${watching}`.trim() };
  }

  /** Plain http and most frames have no clipboard API, but copying a selection works everywhere. */
  private copy(link: string, field: HTMLInputElement): void {
    field.value = link;
    field.focus();
    this.copied = document.execCommand("copy");
    if (this.copied) this.player.menu.refresh();
  }

  private codePage(): Page {
    const { menu } = this.player;
    const field = element("input", { className: "code", ariaLabel: "Code", autocomplete: "off", spellcheck: false });
    field.onkeydown = (event) => {
      if (!/^(Escape|Arrow(Up|Down))$/.test(event.key)) event.stopPropagation();
      if (event.key !== "Enter") return;
      // Or the same key would go on to press the next page's Cancel.
      event.preventDefault();
      this.join(field.value);
    };
    // The menu gives its first row the focus as it shows the page.
    queueMicrotask(() => field.focus());
    return {
      title: JOIN,
      content: field,
      rows: [{ label: "Join", press: () => this.join(field.value) }, backRow(menu)],
    };
  }
}
