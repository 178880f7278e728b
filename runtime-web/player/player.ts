// One game in a page: a console, and all that connects it to a person. Players share nothing, so a page may hold many.

import type { Cartridge, Manifest } from "../../engine/cartridge/cartridge.ts";
import { Console } from "../../engine/console/console.ts";
import type { ConsoleHost } from "../../engine/console/host.ts";
import type { InputEvent } from "../../engine/devices/input/events.ts";
import type { ErrorReport } from "../../engine/lua/errors.ts";
import { PageAudio } from "../audio/page-audio.ts";
import { PacingMeter } from "../display/pacing-meter.ts";
import { NO_EFFECTS } from "../display/presenter.ts";
import { Screen } from "../display/screen.ts";
import { Devices } from "../input/devices.ts";
import { Menu } from "../menu/menu.ts";
import { mainPage } from "../menu/pages.ts";
import { PauseButton } from "../menu/pause-button.ts";
import { SavesMenu } from "../menu/saves.ts";
import { SettingsStore } from "../settings/settings.ts";
import { GameStorage } from "../storage/game-storage.ts";
import { GameSettings } from "./game-settings.ts";
import { pageHost } from "./host.ts";
import { Loop } from "./loop.ts";
import type { Pilot, PlayerAddOn, PlayerHooks, PlayerOptions } from "./options.ts";
import { Stage } from "./stage.ts";

export class Player {
  readonly audio: PageAudio;
  readonly pacing = new PacingMeter((report) => this.hooks.pacing?.(report));
  /** Other modules add their pages with `menu.extend`. */
  readonly menu: Menu;
  readonly devices: Devices;
  readonly storage: GameStorage;
  readonly addOns: PlayerAddOn[] = [];
  /** Stops the game without the menu, for a timeline. */
  held = false;
  pilot?: Pilot;
  /** What the page gave to `setSeat`, as JSON. */
  seatData?: string;
  private game: Console;
  private readonly hooks: PlayerHooks;
  private readonly ended = new AbortController();
  private readonly stage: Stage;
  private readonly settings: SettingsStore;
  private readonly gameSettings: GameSettings;
  private readonly loop: Loop;
  private readonly pauseButton: PauseButton;
  private playing = true;
  private silenced = false;
  /** Whether the picture must be shown again even though the game has drawn nothing. */
  private stale = true;

  /** Plays a game in `parent`, which it fills. The parent must be in the page, and have a size of its own. */
  static async mount(parent: Element | ShadowRoot, cartridge: Cartridge, options: PlayerOptions = {}): Promise<Player> {
    return new Player(parent, cartridge, options, await Screen.create(cartridge.manifest.resolution));
  }

  private constructor(
    parent: Element | ShadowRoot,
    cartridge: Cartridge,
    private readonly options: PlayerOptions,
    private readonly screen: Screen,
  ) {
    const { autofocus = true, embedded = false, hooks = {} } = options;
    const { warn } = pageHost(options);
    const { signal } = this.ended;
    this.hooks = hooks;
    const manifest = (): Manifest => this.game.cartridge.manifest;
    const storage = new GameStorage({ manifest, warn, troubled: (trouble) => saves.tell(trouble) }, options.storage);
    this.storage = storage;
    this.audio = new PageAudio(options.loadAttachment);
    this.game = this.createConsole(cartridge);
    this.stage = new Stage(parent, autofocus);
    this.settings = new SettingsStore(
      storage,
      cartridge.manifest.id,
      () => this.applySettings(),
      cartridge.manifest.formerId,
    );
    this.menu = new Menu(this.stage.surface, () => this.menuChanged());
    const { stage, settings, menu } = this;
    const hasPauseMenu = (): boolean => this.game.controls.options.pauseMenu;
    const saves = new SavesMenu({ menu, storage, manifest, hasPauseMenu, restart: () => this.restart() });
    const [send, openMenu] = [this.send.bind(this), this.openMenu.bind(this)];
    this.gameSettings = new GameSettings(settings, stage, send);
    menu.translate = (text) => this.game.controls.menu.translations.get(text);
    this.devices = new Devices({
      surface: stage.surface,
      screen,
      settings,
      menu,
      openMenu,
      send,
      warn,
      autofocus,
      heardChanged: () => this.applyVolume(),
      signal,
    });
    if (embedded) this.devices.attention.follow(autofocus, signal);
    this.pauseButton = new PauseButton(stage.surface, screen.canvas, openMenu, signal);
    this.loop = new Loop(
      {
        begin: () => this.beginFrame(),
        tick: () => this.tick(),
        draw: (alpha) => (this.pilot ?? this.game).draw(alpha),
        present: (changed) => this.present(changed),
      },
      this.pacing,
    );
    stage.stack([screen.room, this.devices.touchPad.element, this.pauseButton.element, saves.notice], [menu.element]);
    document.addEventListener("visibilitychange", () => this.interrupt(), { signal });
    stage.element.addEventListener("fullscreenchange", () => this.fullScreenChanged(), { signal });
    this.applySettings();
    if (autofocus) stage.focus();
    this.loop.start();
  }

  /** The player's element in the host page. Key events bubble out of it. */
  get element(): HTMLElement {
    return this.stage.element;
  }

  /** A layer above the picture, for the developer tools. The host page's styles do not reach it. */
  get overlay(): HTMLElement {
    return this.stage.overlay;
  }

  /** The element that the game's picture fills. */
  get picture(): HTMLElement {
    return this.screen.room.querySelector("canvas") ?? this.screen.room;
  }

  get console(): Console {
    return this.game;
  }

  /** Game seconds a real second. */
  get speed(): number {
    return this.loop.speed;
  }

  set speed(speed: number) {
    this.loop.speed = speed;
  }

  focus(): void {
    this.stage.focus();
  }

  /** Mutes the game for its page's sake, whatever the player has chosen. */
  silence(silenced: boolean): void {
    this.silenced = silenced;
    this.applyVolume();
  }

  /** Runs one tick and draws it, for a game that is `held`. */
  step(): void {
    this.tick();
    this.game.draw(1);
    this.present(true);
  }

  /** Shows the console's picture now, for a game that is `held`. */
  show(): void {
    this.present(true);
  }

  /** Takes the game as it has just been saved, and keeps it going. Gives false if that cannot show until it plays on. */
  reload(cartridge: Cartridge): boolean {
    this.game.reload(cartridge);
    this.stale = true;
    return !(this.held || this.menu.open) || this.game.redraw();
  }

  restart(cartridge = this.game.cartridge): void {
    this.audio.send({ kind: "silence" });
    this.menu.close();
    this.swap(this.createConsole(cartridge));
  }

  /** Goes on with another console, such as one that has replayed a recording. Sound and held keys carry on. */
  swap(next: Console): void {
    this.game = next;
    this.stale = true;
    this.showError(next.error);
    for (const addOn of this.addOns) addOn.swapped?.();
    const { keyboard } = this.devices;
    const keys = keyboard.heldKeys();
    this.interrupt();
    this.devices.introduce();
    this.gameSettings.report();
    keyboard.holdAgain(keys);
    for (const addOn of this.addOns) addOn.introduce?.();
  }

  /** What the player gives a console, with a new seed unless one was set. */
  createHost(): ConsoleHost {
    const host: ConsoleHost = {
      ...pageHost(this.options),
      storage: this.storage,
      sound: this.audio,
      error: (report) => this.showError(report),
      recovered: () => this.showError(undefined),
      rumble: (pulse) => this.addOns.some((addOn) => addOn.rumble?.(pulse)) || this.devices.rumbler.request(pulse),
      net: (request) => {
        for (const addOn of this.addOns) addOn.request?.(request);
      },
      message: (message) => {
        for (const addOn of this.addOns) addOn.message?.(message);
      },
      adjust: (request) => request.player === this.devices.seat && this.gameSettings.adjust(request),
      timing: (part, milliseconds) => this.pacing.spend(part, milliseconds),
    };
    for (const addOn of this.addOns) addOn.adjustHost?.(host);
    return host;
  }

  /** Stops the game, and gives back its element, its listeners, its GPU context and its audio. */
  destroy(): void {
    if (this.ended.signal.aborted) return;
    this.ended.abort();
    this.loop.stop();
    this.devices.destroy();
    this.audio.close();
    this.screen.destroy();
    this.element.remove();
  }

  private createConsole(cartridge: Cartridge): Console {
    const host = this.createHost();
    return this.hooks.createConsole?.(cartridge, host) ?? new Console(cartridge, host);
  }

  private beginFrame(): boolean {
    const { controls, paused } = this.game;
    this.audio.follow(this.game.cartridge.sound);
    this.devices.poll(controls);
    const { touching, gameReadsEscape, attention } = this.devices;
    this.pauseButton.update({
      available: controls.options.pauseMenu && !this.menu.open && attention.awake,
      touching,
      hint: this.menu.say(gameReadsEscape ? "Pause" : "Esc to pause"),
    });
    // A game that is out of view still has its first tick, so that it has a picture to scroll in with.
    const unseen = document.hidden || (!attention.inView && this.game.ticks > 0);
    const playing = this.pilot !== undefined || !(this.held || paused || this.menu.open || unseen);
    if (playing !== this.playing) this.audio.setPaused(!playing);
    this.playing = playing;
    // A debugger draws as it steps.
    this.stale ||= paused;
    for (const addOn of this.addOns) addOn.beginFrame?.(playing);
    this.pilot?.beginFrame();
    return playing;
  }

  private tick(): void {
    for (const addOn of this.addOns) addOn.beforeTick?.();
    (this.pilot ?? this.game).tick();
    this.hooks.afterTick?.();
  }

  private present(changed: boolean): void {
    if (this.ended.signal.aborted || !(changed || this.stale)) return;
    this.stale = false;
    const { shown: screen, display } = this.game.graphics;
    const { manifest } = this.game.cartridge;
    const { effects, scaling = manifest.scaling ?? "integer" } = this.settings.current;
    this.stage.describe(manifest, this.menu.say("Click to play"));
    this.screen.show(
      { screen, palette: display.colors, effects: effects ? display.effects : NO_EFFECTS },
      { scaling, raised: this.devices.touchPad.visible },
    );
    this.pauseButton.start();
    this.devices.rumbler.flush();
    if (changed) this.hooks.afterFrame?.();
  }

  send(event: InputEvent): void {
    (this.pilot ?? this.game).send(event);
    this.hooks.input?.(event);
  }

  private showError(report: ErrorReport | undefined): void {
    if (this.hooks.error) this.hooks.error(report);
    else this.stage.showError(report);
  }

  private interrupt(): void {
    this.devices.release();
    this.loop.forgetTime();
  }

  /** Gives whether the game lets it open. */
  openMenu(): boolean {
    if (!this.game.controls.options.pauseMenu) return false;
    const { menu, settings, devices, stage, screen, pacing } = this;
    const send = this.send.bind(this);
    this.interrupt();
    menu.push(() =>
      mainPage({
        console: this.game,
        menu,
        settings,
        devices,
        stage,
        screen,
        pacing,
        send,
        online: this.pilot?.describe(),
      }),
    );
    return true;
  }

  /** In full screen, the browser takes Escape for leaving it, where the player meant to pause. */
  private fullScreenChanged(): void {
    const left = this.gameSettings.fullScreenChanged();
    if (this.menu.open) this.menu.refresh();
    else if (left) this.openMenu();
  }

  private menuChanged(): void {
    this.devices.touchPad.arrange(this.menu.page?.seeThrough === true);
    if (!this.menu.open) this.interrupt();
  }

  private applyVolume(): void {
    const { volume, muted } = this.settings.current;
    this.audio.setVolume(volume);
    this.audio.setMuted(muted || this.silenced || !this.devices.attention.heard);
  }

  private applySettings(): void {
    this.applyVolume();
    this.devices.applySettings();
    this.gameSettings.report();
    this.menu.refresh();
    this.stale = true;
  }
}
