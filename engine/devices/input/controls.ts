// The state of every control, as one tick sees it. A game asks by key number, by pad button, or by the name of an action.
import type { Size } from "../../cartridge/image.ts";
import {
  type ControlOptions,
  DIRECTIONS,
  type InputEvent,
  type Mapping,
  PAD_BUTTONS,
  type PadButton,
  PLAYER_COUNT,
} from "./events.ts";
import { Keyboard } from "./keyboard.ts";
import { ANY_KEY, codeOfKey, defaultLabel, KEYS } from "./keys.ts";
import { type ButtonChange, Pad, TYPED_KEYS } from "./pad.ts";
import { type Point, Pointer } from "./pointer.ts";
import type { Switches, SwitchState } from "./switches.ts";
import { Usage } from "./usage.ts";

/** What a name stands for. `keys` and `code` are player 1's; an action with neither is typed as its buttons are. */
interface Binding {
  keys: readonly number[];
  code?: string;
  buttons: readonly PadButton[];
}

export function isPadButton(name: string): name is PadButton {
  return (PAD_BUTTONS as readonly string[]).includes(name);
}

function changeOf({ down, held }: { down: boolean; held?: boolean }): ButtonChange {
  if (!down) return "release";
  return held ? "hold" : "press";
}

export class Controls {
  readonly keyboard = new Keyboard();
  readonly pointer: Pointer;
  readonly options: ControlOptions = { touchPad: true, pauseMenu: true };
  readonly usage = new Usage();

  private readonly pads = Array.from(
    { length: PLAYER_COUNT },
    (_, i) => new Pad(i, this.keyboard.keys, this.usage.buttons),
  );
  private readonly switches: (Switches<number> | Switches<string>)[];
  private readonly actions = new Map<string, Binding>();
  private remapped = new Map<string, Mapping["actions"][string]>();

  constructor(screenSize: () => Size) {
    const { keyboard, pads } = this;
    this.pointer = new Pointer(screenSize);
    this.switches = [keyboard.keys, keyboard.codes, this.pointer.buttons, ...pads.map((pad) => pad.buttons)];
  }

  beginTick(events: readonly InputEvent[]): void {
    this.usage.beginTick();
    for (const switches of this.switches) switches.beginTick();
    for (const event of events) this.apply(event);
  }

  bind(name: string, keys: readonly number[], buttons: readonly PadButton[]): void {
    this.actions.set(name, { keys, buttons });
    for (const button of buttons) this.usage.buttons.add(button);
    for (const key of keys) this.usage.keys.add(key);
  }

  /** An action's first pad button, after remapping. */
  buttonOf(action: string): PadButton | undefined {
    return this.bindingOf(action).buttons[0];
  }

  /** For a menu, which shows labels while no tick runs. Send the `mapping` event too, so that it is recorded. */
  remap({ keyboard, actions }: Mapping): void {
    this.keyboard.remapped = keyboard;
    this.remapped = new Map(Object.entries(actions));
  }

  isKey(state: SwitchState, key: number): boolean {
    this.usage.keys.add(key);
    if (key === KEYS.enter) this.usage.wantsStart();
    return this.keyboard.isKey(state, key);
  }

  /** The keys that went down since the last tick, in ascending order. */
  pressedKeys(): number[] {
    this.usage.keys.add(ANY_KEY);
    return [...this.keyboard.keys.pressed].sort((a, b) => a - b);
  }

  /** What the game has named with `ctrl.bind`, in order. */
  actionNames(): string[] {
    return [...this.actions.keys()];
  }

  knows(name: string): boolean {
    return this.actions.has(name) || isPadButton(name);
  }

  /** Notes that the game has a place for this player. From the second on, the keyboard is split. */
  admit(player: number): void {
    this.usage.players = Math.max(this.usage.players, player + 1);
    this.keyboard.shared = this.usage.players > 1;
  }

  /** `name` is an action or a pad button. */
  is(state: SwitchState, name: string, player: number): boolean {
    const binding = this.bindingOf(name);
    for (const button of binding.buttons) this.usage.buttons.add(button);
    if (!this.actions.has(name)) this.usage.name(binding.buttons[0]);
    if (binding.buttons.includes("start") || binding.keys.includes(KEYS.enter)) this.usage.wantsStart();
    const some = (wanted: SwitchState): boolean => this.isAnyOf(wanted, binding, player);
    // With two keys down for one action, letting go of one releases nothing.
    return some(state) && (state !== "released" || !some("pressing") || some("pressed"));
  }

  /** The analogue stick, or else the direction buttons. Its length is at most 1. */
  stick(player: number): Point {
    for (const direction of DIRECTIONS) this.usage.name(direction);
    const pad = this.pads[player];
    if (pad.stick.x !== 0 || pad.stick.y !== 0) return pad.stick;
    const [up, down, left, right] = DIRECTIONS.map((button) =>
      Number(pad.buttons.is("pressing", button) || this.keyboard.isButton("pressing", button, player)),
    );
    const scale = right !== left && up !== down ? Math.SQRT1_2 : 1;
    return { x: (right - left) * scale, y: (up - down) * scale };
  }

  isConnected(player: number): boolean {
    return this.pads[player].connected;
  }

  /** What to press for an action or a pad button: on `device`, or else on what the player used last. */
  label(name: string, player: number, device = this.pads[player].lastUsed): string {
    const { keyboard } = this;
    const { keys, code, buttons } = this.bindingOf(name);
    const onPad = buttons.length > 0 ? this.pads[player].labels[buttons[0]] : undefined;
    if (device !== "keyboard" && onPad) return onPad;
    if (player === 0 && code !== undefined) return keyboard.label(code);
    if (player === 0 && keys.length > 0) return defaultLabel(codeOfKey(keys[0]));
    const typed = player === 0 && isPadButton(name) && this.usage.readAs(name) === "key" ? TYPED_KEYS[name] : undefined;
    if (typed !== undefined) return keyboard.label(keyboard.remapped[0]?.[buttons[0]] ?? codeOfKey(typed));
    const [first] = buttons.flatMap((button) => keyboard.codesOf(button, player));
    return first === undefined ? (onPad ?? "") : keyboard.label(first);
  }

  private bindingOf(name: string): Binding {
    const action = this.actions.get(name);
    if (!action) return { keys: [], buttons: isPadButton(name) ? [name] : [] };
    const chosen = this.remapped.get(name);
    if (!chosen) return action;
    const { code, button } = chosen;
    return { keys: code === undefined ? action.keys : [], code, buttons: button ? [button] : action.buttons };
  }

  private isAnyOf(state: SwitchState, { keys, code, buttons }: Binding, player: number): boolean {
    const { keyboard } = this;
    if (buttons.some((button) => this.pads[player].buttons.is(state, button))) return true;
    if (player === 0 && code !== undefined) return keyboard.codes.is(state, code);
    if (player === 0 && keys.length > 0) return keys.some((key) => keyboard.isKey(state, key));
    return buttons.some((button) => keyboard.isButton(state, button, player));
  }

  private apply(event: InputEvent): void {
    const { keyboard, pointer, pads } = this;
    switch (event.type) {
      case "key":
        keyboard.set(event.code, event.key, event.down);
        if (event.down) this.noteTyping(event.code);
        break;
      case "pointer":
        pointer.move(event.x, event.y);
        break;
      case "button":
        pointer.setButton(event.button, event.down, event.x, event.y);
        break;
      case "pad":
        pads[event.player].setButton(event.source, event.button, changeOf(event));
        break;
      case "stick":
        pads[event.player].setStick(event.source, event);
        break;
      case "seat":
        pads[event.player].setSeat(event.connected, event.labels);
        break;
      case "labels":
        keyboard.learnLabels(event.labels);
        break;
      case "mapping":
        this.remap(event.mapping);
        break;
      case "release":
        for (const pad of pads) for (const source of ["gamepad", "touch"] as const) pad.letGo(source);
        for (const switches of this.switches) switches.releaseAll();
        break;
    }
  }

  private noteTyping(code: string): void {
    const { keyboard, pads } = this;
    // A key that player 1 chose for a button types what that button does, so a game that reads keys can be remapped.
    const chosen = PAD_BUTTONS.find(
      (button) => keyboard.remapped[0]?.[button] === code && !this.usage.buttons.has(button),
    );
    const typed = chosen && TYPED_KEYS[chosen];
    if (typed !== undefined) keyboard.keys.press(typed, code);
    const typist = pads.find((_, player) =>
      PAD_BUTTONS.some((button) => keyboard.codesOf(button, player).includes(code)),
    );
    (typist ?? pads[0]).lastUsed = "keyboard";
  }
}
