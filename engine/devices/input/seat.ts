import type { Size } from "../../cartridge/image.ts";
import type { Actions } from "./actions.ts";
import { PAD_SOURCES, type PadButton } from "./events.ts";
import { Keyboard } from "./keyboard.ts";
import { Pad } from "./pad.ts";
import { Pointer } from "./pointer.ts";
import type { Switches } from "./switches.ts";

/** One player's devices. */
export class Seat {
  readonly pad: Pad;
  readonly keyboard: Keyboard;
  readonly pointer: Pointer;
  /** Whether the player has a screen of their own. Otherwise they share the first seat's keyboard and pointer. */
  attached = false;
  /** What was typed on the keyboard since the last tick. */
  text = "";
  /** Whether the game has this player entering text. */
  typing = false;
  /** The settings of the player's screen. */
  volume = 1;
  fullScreen = false;

  /** `anyonesKeys` are the keys as a game sees them when it names no player, and `read` the pad buttons that it reads. */
  constructor(
    readonly player: number,
    private readonly anyonesKeys: Switches<number>,
    actions: Actions,
    read: ReadonlySet<PadButton>,
    screenSize: () => Size,
  ) {
    this.pad = new Pad(player, anyonesKeys, read);
    this.keyboard = new Keyboard(actions);
    this.pointer = new Pointer(screenSize);
  }

  beginTick(): void {
    const { pad, keyboard, pointer } = this;
    this.text = "";
    for (const switches of [pad.buttons, pad.keys, keyboard.keys, keyboard.codes, pointer.buttons])
      switches.beginTick();
  }

  /** Puts a physical key down, as these key numbers. Unless it is `shared`, it counts only for this player. */
  pressKey(code: string, numbers: readonly number[], shared: boolean): void {
    this.keyboard.codes.press(code, code);
    for (const key of numbers) {
      this.keyboard.keys.press(key, code);
      if (shared) this.anyonesKeys.press(key, `${code} ${this.player}`);
    }
  }

  /** It goes by code, since a modifier may have changed the key's number while it was down. */
  releaseKey(code: string): void {
    this.keyboard.codes.release(code, code);
    this.keyboard.keys.releaseHolder(code);
    this.anyonesKeys.releaseHolder(`${code} ${this.player}`);
  }

  releaseKeyboardAndPointer(): void {
    for (const code of this.keyboard.codes.down()) this.releaseKey(code);
    this.pointer.buttons.releaseAll();
  }

  releaseAll(exceptPhone = false): void {
    this.releaseKeyboardAndPointer();
    for (const source of PAD_SOURCES) if (source !== "phone" || !exceptPhone) this.pad.letGo(source);
  }
}
