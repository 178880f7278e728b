import type { Actions } from "./actions.ts";
import type { PadButton } from "./events.ts";
import { Keymap } from "./keymap.ts";
import { ANY_KEY } from "./keys.ts";
import { Switches, type SwitchState } from "./switches.ts";

/** A keyboard in its two readings: Tiny's key numbers, which follow the layout, and physical keys, which work pads. */
export class Keyboard {
  readonly keys = new Switches<number>();
  readonly codes = new Switches<string>();
  readonly keymap: Keymap;

  constructor(private readonly actions: Actions) {
    this.keymap = new Keymap(actions);
  }

  isKey(state: SwitchState, key: number): boolean {
    return key === ANY_KEY ? this.codes.any(state) : this.keys.is(state, key);
  }

  isButton(state: SwitchState, button: PadButton, typist: number, typists: number): boolean {
    return this.codes.any(state) && this.isAnyOf(state, this.keymap.buttonCodes(button, typist, typists));
  }

  isAction(state: SwitchState, name: string, typist: number, typists: number): boolean {
    if (!this.codes.any(state)) return false;
    // The game's own keys go by number, since the layout may not be known yet.
    const keys = this.boundKeys(name, typist);
    if (keys) return keys.some((key) => this.isKey(state, key));
    return this.isAnyOf(state, this.keymap.actionCodes(name, typist, typists));
  }

  /** The key numbers that the game gave a typist for an action, unless the player has chosen another key. */
  boundKeys(name: string, typist: number): readonly number[] | undefined {
    const keys = this.actions.get(name)?.keys[typist];
    return keys?.length && this.keymap.choice(`action ${name}`, typist) === undefined ? keys : undefined;
  }

  private isAnyOf(state: SwitchState, codes: readonly string[]): boolean {
    for (const code of codes) if (this.codes.is(state, code)) return true;
    return false;
  }
}
