// The state of every control, as one tick sees it. A game asks by key number, by pad button, or by the name of an action.
//
// Asking has effects: a button stops typing keys once it is read, and the keyboard splits for a second player. So what
// `_draw(alpha)` asks is noted apart, where the page can see it and no tick can.
import type { Size } from "../../cartridge/image.ts";
import { type Action, captionOf, isPadButton } from "./actions.ts";
import { type ControlOptions, DIRECTIONS, type InputEvent, PAD_BUTTONS, type PadButton } from "./events.ts";
import { ANY_KEY, KEYS } from "./keys.ts";
import { PAD_LABELS } from "./layouts.ts";
import { GameMenu } from "./menu.ts";
import { TYPED_KEYS } from "./pad.ts";
import type { Point, Pointer } from "./pointer.ts";
import { Seats } from "./seats.ts";
import type { SwitchState } from "./switches.ts";
import type { TextWish } from "./typing.ts";
import { Usage } from "./usage.ts";

/** The buttons that an on-screen pad shows, with what each says. */
export type PadOffer = Partial<Record<PadButton, string>>;

export class Controls {
  readonly options: ControlOptions = { touchPad: true, pauseMenu: true };
  /** In the order in which the game named them. */
  readonly actions = new Map<string, Action>();
  /** What ticks have asked. */
  readonly usage = new Usage();
  /** What `_draw(alpha)` has asked. It is no part of the game's state. */
  readonly viewUsage = new Usage();
  readonly menu = new GameMenu();
  readonly seats: Seats;

  constructor(
    screenSize: () => Size,
    private readonly isViewing: () => boolean,
  ) {
    this.seats = new Seats(this.actions, this.usage, this.menu, screenSize);
  }

  beginTick(events: readonly InputEvent[]): void {
    this.usage.beginTick();
    this.viewUsage.beginTick();
    this.seats.beginTick(events);
  }

  /** A title for two may lead to a script for one. What the game has said with `ctrl.players` stands. */
  startScript(): void {
    if (!this.seats.oldRules) this.usage.players = 0;
    this.menu.items = [];
    this.setTyping(false);
  }

  bind(name: string, action: Action): void {
    this.actions.set(name, action);
    for (const button of action.buttons) this.usage.buttons.add(button);
    for (const key of action.keys.flat()) this.usage.boundKeys.add(key);
  }

  knows(name: string): boolean {
    return isPadButton(name) || this.actions.has(name);
  }

  /** Without a player, the key may be anybody's. */
  isKey(state: SwitchState, key: number, player?: number): boolean {
    const { seats } = this;
    this.asked.key(key);
    if (player === undefined || seats.oldRules) return this.isAnyonesKey(state, key);
    return seats.screenOf(player).keyboard.isKey(state, key) || seats.all[player].pad.isKey(state, key);
  }

  /** The keys that went down since the last tick, in ascending order. */
  pressedKeys(): number[] {
    this.asked.key(ANY_KEY);
    return [...this.seats.anyonesKeys.pressed].sort((a, b) => a - b);
  }

  /** `name` is an action or a pad button. */
  is(state: SwitchState, name: string, player: number): boolean {
    this.admit(player);
    const action = this.actions.get(name);
    if (action) this.noteAction(name, action, player);
    else this.asked.name(name as PadButton);
    if (!this.isAnyOf(state, name, player)) return false;
    // With two keys down for one action, letting go of one releases nothing.
    return state !== "released" || !this.isAnyOf("pressing", name, player) || this.isAnyOf("pressed", name, player);
  }

  /** The analogue stick, or else the direction buttons. Its length is at most 1. */
  stick(player: number): Point {
    this.admit(player);
    const { asked } = this;
    for (const direction of DIRECTIONS) asked.name(direction);
    const { stick } = this.seats.all[player].pad;
    if (stick.x !== 0 || stick.y !== 0) return stick;
    const x = this.push("right", player) - this.push("left", player);
    const y = this.push("up", player) - this.push("down", player);
    const scale = x !== 0 && y !== 0 ? Math.SQRT1_2 : 1;
    return { x: x * scale, y: y * scale };
  }

  /** Without a player, it is the pointer that was used last. */
  pointer(player?: number): Pointer {
    return this.seats.screenOf(player ?? this.seats.pointing).pointer;
  }

  /** Without a player, it is what everybody typed. */
  typed(player?: number): string {
    this.asked.wantsText();
    if (player !== undefined) return this.seats.screenOf(player).text;
    let text = "";
    for (const seat of this.seats.all) text += seat.text;
    return text;
  }

  /** Without a player, it is for everybody. */
  setTyping(typing: boolean, player?: number): void {
    for (const seat of this.seats.all) if (seat.player === (player ?? seat.player)) seat.typing = typing;
  }

  textWish(player: number): TextWish {
    if (this.seats.isTyping(player)) return "keyboard";
    return this.usage.textTicksLeft + this.viewUsage.textTicksLeft > 0 ? "text" : "none";
  }

  /** The game has named a player, but not asked for their buttons. */
  mention(player: number): void {
    if (this.seats.oldRules) this.admit(player);
  }

  isConnected(player: number): boolean {
    this.mention(player);
    const { pad, attached } = this.seats.all[player];
    return attached || pad.connected;
  }

  /** What the player used last, if anything reaches their seat. */
  device(player: number): "keyboard" | "gamepad" | "touch" | undefined {
    const { lastUsed } = this.seats.all[player].pad;
    if (lastUsed !== "keyboard") return lastUsed === "gamepad" ? "gamepad" : "touch";
    // While the first player is on a touch screen, there may well be no keyboard to share.
    const touched = this.seats.screenOf(player).pad.lastUsed === "touch";
    return touched || this.seats.typistOf(player) === undefined ? undefined : "keyboard";
  }

  /** What to press for an action or a pad button, on what the player used last. */
  label(name: string, player: number): string {
    this.admit(player);
    const { keymap } = this.seats.screenOf(player).keyboard;
    const button = this.actions.has(name) ? keymap.buttonsOf(name).at(0) : (name as PadButton);
    const device = this.device(player);
    if (button && device === "touch" && !this.seats.oldRules) return this.touchCaption(button, player);
    const onPad = button && this.seats.all[player].pad.labels[button];
    const code = onPad && (device === "gamepad" || device === "touch") ? undefined : this.codesOf(name, player).at(0);
    return this.menu.say(code === undefined ? (onPad ?? "") : keymap.label(code));
  }

  /** The buttons that the game reads, each under the name of its action if it has one. */
  offer(player = 0): PadOffer {
    const offered = PAD_BUTTONS.filter(
      (button) => this.usage.offers(button) || this.viewUsage.offers(button) || this.isChosenButton(button, player),
    );
    return Object.fromEntries(offered.map((button) => [button, this.touchCaption(button, player)]));
  }

  private get asked(): Usage {
    return this.isViewing() && !this.seats.oldRules ? this.viewUsage : this.usage;
  }

  /** Notes that the game has a place for this player. From the second on, the keyboard is split. */
  private admit(player: number): void {
    const { asked } = this;
    if (asked.players <= player) asked.players = player + 1;
  }

  private noteAction(name: string, { keys }: Action, player: number): void {
    const { asked } = this;
    const buttons = this.seats.screenOf(player).keyboard.keymap.buttonsOf(name);
    for (const button of buttons) asked.buttons.add(button);
    if (buttons.includes("start") || keys[0].includes(KEYS.enter)) asked.wantsStart();
  }

  private isAnyonesKey(state: SwitchState, key: number): boolean {
    const { anyonesKeys, all } = this.seats;
    if (key !== ANY_KEY) return anyonesKeys.is(state, key);
    return anyonesKeys.any(state) || all.some(({ keyboard }) => keyboard.isKey(state, key));
  }

  private isAnyOf(state: SwitchState, name: string, player: number): boolean {
    if (!this.actions.has(name)) return this.isButton(state, name as PadButton, player);
    const { seats } = this;
    const { pad } = seats.all[player];
    const { keyboard } = seats.screenOf(player);
    const buttons = keyboard.keymap.buttonsOf(name);
    for (const button of buttons) if (pad.buttons.is(state, button)) return true;
    const typist = seats.typistOf(player);
    const keys = keyboard.boundKeys(name, 0);
    if (keys && typist === 0 && seats.oldRules) return keys.some((key) => this.isAnyonesKey(state, key));
    // The keys that a pad types work the first typist's actions, and anybody's that have no button.
    const padTypes = !seats.oldRules && (typist === 0 || buttons.length === 0);
    if (padTypes && pad.keys.any(state) && keys?.some((key) => pad.isKey(state, key))) return true;
    return typist !== undefined && keyboard.isAction(state, name, typist, seats.typistsWith(player));
  }

  private isButton(state: SwitchState, button: PadButton, player: number): boolean {
    const { seats } = this;
    if (seats.all[player].pad.buttons.is(state, button)) return true;
    const typist = seats.typistOf(player);
    if (typist === undefined) return false;
    return seats.screenOf(player).keyboard.isButton(state, button, typist, seats.typistsWith(player));
  }

  /** A direction that the game has bound with a list of keys for each player moves the stick by those keys. */
  private push(direction: PadButton, player: number): number {
    const bound = (this.actions.get(direction)?.keys.length ?? 0) > 1;
    return Number(bound ? this.isAnyOf("pressing", direction, player) : this.isButton("pressing", direction, player));
  }

  private codesOf(name: string, player: number): readonly string[] {
    const { seats, usage } = this;
    const { keymap } = seats.screenOf(player).keyboard;
    const [typist, typists] = [seats.typistOf(player), seats.typistsWith(player)];
    if (typist === undefined) return [];
    if (this.actions.has(name)) return keymap.actionCodes(name, typist, typists);
    const button = name as PadButton;
    const typed = typist === 0 && !usage.buttons.has(button) && usage.reads(button) ? TYPED_KEYS[button] : undefined;
    return typed === undefined ? keymap.buttonCodes(button, typist, typists) : keymap.keyCodes(button, typed, typists);
  }

  private isChosenButton(button: PadButton, player: number): boolean {
    const { buttons } = this.seats.screenOf(player).keyboard.keymap;
    return [...buttons].some(([name, chosen]) => chosen === button && this.actions.has(name));
  }

  private touchCaption(button: PadButton, player: number): string {
    if (DIRECTIONS.includes(button)) return this.menu.say(PAD_LABELS[button]);
    const { keymap } = this.seats.screenOf(player).keyboard;
    const action = [...this.actions.keys()].find((name) => keymap.buttonsOf(name).includes(button));
    return this.menu.say(action === undefined ? PAD_LABELS[button] : captionOf(action));
  }
}
