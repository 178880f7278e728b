// The page that makes a phone a pad. It has no Lua and draws no game: the screen tells it which buttons to show.
import type { InputEvent } from "../../engine/devices/input/events.ts";
import { codeInLink, linkTo, readCode } from "../../engine/net/codes.ts";
import { ENDINGS } from "../../engine/net/endings.ts";
import type { Pairing } from "../../engine/net/link/link.ts";
import { PadGuest } from "../../engine/net/pad/guest.ts";
import type { PadView } from "../../engine/net/pad/messages.ts";
import { SeatRegistry } from "../../engine/net/seat-registry.ts";
import { element, setStyle } from "../dom.ts";
import { Gamepads } from "../input/gamepad/gamepads.ts";
import { Rumbler } from "../input/rumble.ts";
import { TOUCH_STYLE } from "../input/touch/style.ts";
import { TouchPad } from "../input/touch/touch-pad.ts";
import { touchRows } from "../menu/controls/touch.ts";
import { Menu, type Page } from "../menu/menu.ts";
import { backRow, toggleRow } from "../menu/rows.ts";
import { MENU_STYLE } from "../menu/style.ts";
import { Memo, PAGE_CLOCK } from "../net/platform.ts";
import { SEAT_COLORS } from "../net/seat-colors.ts";
import { SettingsStore } from "../settings/settings.ts";
import { LOCAL_STORAGE } from "../storage/browser.ts";
import { keepAwake } from "./awake.ts";
import { JoiningPanel } from "./joining.ts";
import { Sources } from "./sources.ts";
import { CONTROLLER_STYLE } from "./style.ts";

/** A phone's layout suits its owner's hands, so every game on a site shares it. */
const SETTINGS_ID = "mote-controller";
const RELAY_LOST = "The server has stopped. You can play on, but nobody can join until it is back.";
const ROUTES = { direct: "Connected directly.", relay: "Connected through the server." };

export class Controller {
  private readonly surface = element("div", { className: "controller", tabIndex: 0 });
  private readonly seat = element("div", { className: "seat", hidden: true });
  private readonly game = element("b");
  private readonly notice = element("small", { role: "status" });
  private readonly pauseButton = element("button", { className: "menu-button", ariaLabel: "Pause", hidden: true });
  private readonly settings = new SettingsStore(LOCAL_STORAGE, SETTINGS_ID, () => this.settingsChanged());
  private readonly menu = new Menu(this.surface, () => this.menuChanged());
  private readonly hear = (event: InputEvent): void => this.sources.hear(event);
  private readonly touchPad = new TouchPad(this.settings, this.hear);
  private readonly gamepads = new Gamepads(new SeatRegistry(PAGE_CLOCK.now), this.settings, this.hear, console.warn);
  private readonly rumbler = new Rumbler(PAGE_CLOCK.now, () => this.gamepads.seated.at(0)?.reader.gamepad ?? "phone");
  private readonly joining: JoiningPanel;
  private readonly guest: PadGuest;
  private readonly sources: Sources;
  private code?: string;
  private view?: PadView;
  /** Whether to join again when the phone wakes. */
  private wanted = false;

  constructor(parent: HTMLElement, pairing: Pairing) {
    const typed = codeInLink(location.hash, "pad") ?? "";
    this.joining = new JoiningPanel(typed, (code) => this.join(code));
    this.guest = new PadGuest({
      clock: PAGE_CLOCK,
      names: { tab: new Memo("mote tab").secret(), device: new Memo("mote device", "localStorage").secret() },
      dial: () => pairing.join("pad", this.code as string),
      show: (view) => this.show(view),
      rumble: (strength, seconds) => this.rumble(strength, seconds),
      relayLost: () => this.notice.replaceChildren(RELAY_LOST),
      ended: (ending, retrying) => {
        this.wanted = retrying;
        this.notice.replaceChildren();
        this.joining.show(ENDINGS[ending]);
      },
    });
    this.sources = new Sources(this.guest);
    this.build(parent);
    this.listen();
    keepAwake();
    if (typed) this.join(typed);
    else this.joining.show("Type the code that the game's screen shows.");
    this.frame();
  }

  private build(parent: HTMLElement): void {
    const root = parent.attachShadow({ mode: "open" });
    const settingsButton = element("button", { className: "settings", ariaLabel: "This controller" }, "⋯");
    const header = element("header", {}, this.seat, this.game, this.notice);
    const layers = [header, this.touchPad.element, settingsButton, this.pauseButton, this.joining.element];
    settingsButton.onclick = () => this.menu.push(() => this.settingsPage());
    // A tap makes no click while another finger is down.
    this.pauseButton.onpointerup = () => this.sources.tap("menu");
    setStyle(root, TOUCH_STYLE + MENU_STYLE + CONTROLLER_STYLE);
    this.surface.append(element("div", { className: "safe" }, ...layers, this.menu.element));
    root.append(this.surface);
  }

  private listen(): void {
    addEventListener("keydown", (event) => {
      if (this.menu.open) this.menu.key(event);
      else if (this.joining.element.hidden && !event.metaKey && this.sources.key(event, true)) event.preventDefault();
    });
    addEventListener("keyup", (event) => this.sources.key(event, false));
    addEventListener("blur", () => this.release());
    addEventListener("contextmenu", (event) => this.joining.element.hidden && event.preventDefault());
    addEventListener("hashchange", () => this.join(codeInLink(location.hash, "pad") ?? ""));
    addEventListener("pagehide", () => this.guest.disconnect());
    for (const type of ["pageshow", "visibilitychange"]) {
      addEventListener(type, () => {
        this.release();
        if (this.wanted && !document.hidden) this.guest.connect();
      });
    }
  }

  private join(typed: string): void {
    this.guest.disconnect();
    this.code = readCode(typed);
    this.wanted = this.code !== undefined;
    if (!this.code) {
      this.joining.show(ENDINGS.unknown);
      return;
    }
    history.replaceState(null, "", linkTo(location.href, "pad", this.code));
    this.joining.show("Joining…", { asking: false });
    this.guest.connect();
  }

  private show(view: PadView): void {
    this.view = view;
    this.joining.hide();
    this.surface.style.setProperty("--accent", SEAT_COLORS[view.seat]);
    this.seat.hidden = false;
    this.seat.textContent = String(view.seat + 1);
    this.seat.ariaLabel = document.title = `Player ${view.seat + 1}`;
    this.game.textContent = view.game;
    this.pauseButton.hidden = view.menu === "none";
    this.pauseButton.ariaLabel = view.menu === "open" ? "Resume" : "Pause";
  }

  private readonly frame = (): void => {
    requestAnimationFrame(this.frame);
    this.touchPad.show(this.view?.buttons ?? {});
    this.gamepads.poll();
    for (const { reader, layout } of this.gamepads.seated) {
      if (reader.pressed.includes(layout.menu)) this.sources.tap("menu");
    }
    if (!this.menu.open) this.gamepads.report();
  };

  private rumble(strength: number, seconds: number): void {
    // A browser complains about vibrating a page that has not been touched.
    if (!this.settings.current.rumble || navigator.userActivation?.hasBeenActive === false) return;
    this.rumbler.request({ player: 0, strength, seconds });
    this.rumbler.flush();
  }

  private release(): void {
    this.sources.releaseAll();
    this.touchPad.forget();
    this.gamepads.forget();
  }

  private settingsPage(): Page {
    const { menu, settings, guest } = this;
    const vibration = toggleRow("Vibration", settings.current.rumble, (rumble) => settings.change({ rumble }));
    const rows = [backRow(menu), ...touchRows(menu, settings), vibration];
    return { title: "This controller", rows, note: guest.transport && ROUTES[guest.transport] };
  }

  private settingsChanged(): void {
    this.touchPad.applySettings();
    this.menu.refresh();
  }

  private menuChanged(): void {
    this.release();
    this.touchPad.arrange(this.menu.page?.seeThrough === true);
  }
}
