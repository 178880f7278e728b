// Every way that a player reaches the game, and where each press goes: to the console, or to the menu while it is open.
import type { Controls } from "../../engine/devices/input/controls.ts";
import type { InputEvent } from "../../engine/devices/input/events.ts";
import { KEYS } from "../../engine/devices/input/keys.ts";
import { SeatRegistry } from "../../engine/net/seat-registry.ts";
import type { Screen } from "../display/screen.ts";
import type { GamepadInput, Settings, SettingsStore } from "../settings/settings.ts";
import { Attention } from "./attention.ts";
import { Gamepads, type Seat } from "./gamepad/gamepads.ts";
import { Keyboard } from "./keyboard.ts";
import { Pointer } from "./pointer.ts";
import { Rumbler, type Shakeable } from "./rumble.ts";
import { isComposing, TextField } from "./text-field.ts";
import { TouchPad } from "./touch/touch-pad.ts";

/** What the devices need of the pause menu. */
export interface MenuInput {
  readonly open: boolean;
  say(text: string): string;
  key(event: KeyboardEvent): void;
  gamepad(seat: Seat, input: GamepadInput): void;
}

export interface DeviceWiring {
  /** The element that has the focus while the game does. */
  surface: HTMLElement;
  screen: Screen;
  settings: SettingsStore;
  menu: MenuInput;
  /** Gives whether the game lets it open. */
  openMenu(): boolean;
  send(event: InputEvent): void;
  warn(line: string): void;
  /** Whether gamepads are this player's before it has had the focus. */
  autofocus: boolean;
  /** See `Attention`. */
  heardChanged(): void;
  signal: AbortSignal;
}

export class Devices {
  readonly attention: Attention;
  /** Of this screen's gamepads and phones. */
  readonly seats = new SeatRegistry(() => performance.now());
  readonly keyboard: Keyboard;
  readonly gamepads: Gamepads;
  readonly touchPad: TouchPad;
  readonly rumbler = new Rumbler(
    () => performance.now(),
    (player) => this.heldBy(player),
  );
  /** Whether a finger was the last thing that player 1 used. On a phone that holds from the start. */
  touching = matchMedia("(pointer: coarse) and (hover: none)").matches;
  /** A game for Tiny knows nothing of the menu, so one that reads Escape keeps it. */
  gameReadsEscape = false;
  /** Which player one of this screen's seats is to the game. The two differ only in an online match. */
  seatInGame = (seat: number): number => seat;
  private readonly pointer: Pointer;
  private readonly textField: TextField;
  private focused: boolean;
  /** The settings whose remapping the console was last told. */
  private introduced?: Settings;

  constructor(private readonly wiring: DeviceWiring) {
    const { surface, screen, settings, send, warn, autofocus, signal } = wiring;
    const sendInPlay = (event: InputEvent): void => {
      if (!wiring.menu.open) send(event);
    };
    this.attention = new Attention(surface, wiring.heardChanged);
    this.keyboard = new Keyboard(send);
    this.pointer = new Pointer(screen, sendInPlay, () => this.attention.awake, signal);
    this.gamepads = new Gamepads(this.seats, settings, send, warn);
    this.touchPad = new TouchPad(settings, sendInPlay, (text) => wiring.menu.say(text));
    this.textField = new TextField(surface, sendInPlay, signal);
    surface.append(this.textField.element);
    this.focused = autofocus;
    surface.addEventListener("keydown", (event) => this.keyDown(event), { signal });
    surface.addEventListener("keyup", (event) => this.keyUp(event), { signal });
    surface.addEventListener("pointerdown", (event) => this.pointerDown(event), { signal });
    surface.addEventListener("pointerup", (event) => this.pointerUp(event), { signal });
    surface.addEventListener("focusin", () => this.setFocused(true), { signal });
    surface.addEventListener("focusout", (event) => this.focusLeft(event), { signal });
    addEventListener("blur", () => this.setFocused(false), { signal });
    addEventListener("focus", () => this.windowFocused(), { signal });
  }

  /** The player of this screen's keyboard, pointer and touch pad. */
  get seat(): number {
    return this.seatInGame(0);
  }

  /** Call it once a frame, before the ticks. */
  poll(controls: Controls): void {
    this.gameReadsEscape = controls.usage.readsKey(KEYS.escape) || controls.viewUsage.readsKey(KEYS.escape);
    this.gamepads.poll();
    const padded = this.touching && this.attention.awake && controls.options.touchPad;
    this.touchPad.show(padded ? controls.offer(this.seat) : {});
    this.textField.update(this.wiring.menu.open ? "none" : controls.textWish(this.seat));
    if (!this.focused) return;
    for (const seat of this.gamepads.seats) {
      if (seat) for (const input of seat.reader.pressed) this.gamepadDown(seat, input);
    }
    if (!this.wiring.menu.open) this.gamepads.report();
  }

  /** Lets go of everything. What is still down has to be pressed again, except on a gamepad, where it counts as held. */
  release(): void {
    this.wiring.send({ type: "release" });
    for (const device of [this.keyboard, this.pointer, this.gamepads, this.touchPad]) device.forget();
    this.rumbler.stop();
  }

  /** A game may set the volume at any tick, which must not look like a gamepad arriving. */
  applySettings(): void {
    const { current } = this.wiring.settings;
    this.touchPad.applySettings();
    const remapping = ["keyboard", "actions", "gamepads"] as const;
    if (remapping.some((part) => current[part] !== this.introduced?.[part])) this.introduce();
  }

  /** Tells a console all that lasts: the player's remapping, the keys' labels and the seats. */
  introduce(): void {
    const { send, settings } = this.wiring;
    const { keyboard, actions } = settings.current;
    this.introduced = settings.current;
    send({ type: "mapping", mapping: { keyboard, actions } });
    send({ type: "labels", labels: { ...this.keyboard.labels } });
    this.gamepads.announce();
    if (this.touching) this.touchPad.announce();
  }

  destroy(): void {
    this.touchPad.destroy();
    this.rumbler.stop();
  }

  private gamepadDown(seat: Seat, input: GamepadInput): void {
    const { menu, openMenu } = this.wiring;
    if (seat.player === 0) this.touching = false;
    if (menu.open) menu.gamepad(seat, input);
    else if (input === seat.layout.menu) openMenu();
  }

  private keyDown(event: KeyboardEvent): void {
    const { menu, openMenu } = this.wiring;
    if (menu.open) {
      this.keyboard.notice(event);
      menu.key(event);
      return;
    }
    if (!this.isForGame(event.target) || isComposing(event)) return;
    const isMenuKey = event.code === "Pause" || (event.code === "Escape" && !this.gameReadsEscape);
    // A game that has turned the menu off gets its key.
    if (isMenuKey && (event.repeat || openMenu())) return;
    const types = this.textField.keyDown(event);
    // A phone's own keyboard sends keys too, most of them with no code.
    if (this.textField.wish !== "keyboard") this.touching = false;
    else if (this.touching && (types || event.key === "Backspace")) return;
    this.keyboard.down(event, types);
  }

  private isForGame(target: EventTarget | null): boolean {
    return target === this.wiring.surface || target === this.textField.element;
  }

  /** Keys stay down while the focus passes to the text field and back. */
  private focusLeft({ target, relatedTarget }: FocusEvent): void {
    if (!this.isForGame(target) || !this.isForGame(relatedTarget)) this.setFocused(false);
  }

  private keyUp(event: KeyboardEvent): void {
    this.keyboard.up(event);
    // macOS reports no release for a key that comes up while Command is down.
    if (event.key === "Meta") this.release();
  }

  private pointerDown(event: PointerEvent): void {
    if (event.pointerType === "touch" && !this.touching) {
      this.touching = true;
      this.touchPad.announce();
    }
    // A finger on a sleeping game may be about to scroll the page.
    if (event.pointerType !== "touch" || this.attention.awake) this.takeFocus();
  }

  /** A finger that scrolls is cancelled and never comes up, so this one was a tap. */
  private pointerUp(event: PointerEvent): void {
    if (event.pointerType !== "touch" || this.attention.awake) return;
    this.takeFocus();
    this.pointer.tap(event);
  }

  /** In a frame, only a press brings the keyboard back after a click outside. */
  private takeFocus(): void {
    this.attention.wake();
    if (!this.wiring.menu.open) this.wiring.surface.focus({ preventScroll: true });
  }

  private windowFocused(): void {
    const { surface, autofocus } = this.wiring;
    if (autofocus && document.activeElement === document.body) surface.focus({ preventScroll: true });
    this.setFocused(surface.matches(":focus-within"));
  }

  private setFocused(focused: boolean): void {
    this.focused = focused;
    if (!focused && !this.wiring.menu.open) this.release();
  }

  private heldBy(player: number): Shakeable {
    if (!this.wiring.settings.current.rumble) return undefined;
    return player === 0 && this.touching ? "phone" : this.gamepads.seats[player]?.reader.gamepad;
  }
}
