// The players' devices, and what each input event does to them.
//
// The first seat's keyboard and pointer are those of the screen that the game runs on, and several players may share
// them. A seat that has a screen of its own, in an online match, has its own keyboard, pointer and remapping.
import type { Size } from "../../cartridge/image.ts";
import type { Actions } from "./actions.ts";
import { type InputEvent, MAX_TYPED_LENGTH, PAD_BUTTONS, PLAYER_COUNT } from "./events.ts";
import { ANY_KEY } from "./keys.ts";
import { SHARED_LAYOUT } from "./layouts.ts";
import type { GameMenu } from "./menu.ts";
import { type ButtonChange, TYPED_KEYS } from "./pad.ts";
import { Seat } from "./seat.ts";
import { Switches } from "./switches.ts";
import { cleanTyped, isTextKey } from "./typing.ts";
import type { Usage } from "./usage.ts";

function changeOf({ down, held }: { down: boolean; held?: boolean }): ButtonChange {
  if (!down) return "release";
  return held ? "hold" : "press";
}

export class Seats {
  /** The keys of every keyboard, and those that pads type. */
  readonly anyonesKeys = new Switches<number>();
  readonly all: readonly Seat[];
  /** How many players share the keyboard, if the game has said. */
  declaredTypists: number | undefined = undefined;
  /** The seat whose pointer a game gets when it names no player. */
  pointing = 0;
  /** Whether the last tick had events, whose presses and releases have to be forgotten. */
  latched = false;
  /** The code of the room, in an online match. */
  room: string | undefined = undefined;
  /**
   * Whether a recording of version 1 is playing, whose keys were pressed under these rules: any question about a second
   * player, from `_draw(alpha)` too, splits the keyboard for good; a chosen key keeps its other jobs; and any pad
   * types the keys of player 1's actions.
   */
  oldRules = false;

  constructor(
    private readonly actions: Actions,
    private readonly usage: Usage,
    private readonly menu: GameMenu,
    screenSize: () => Size,
  ) {
    this.all = Array.from(
      { length: PLAYER_COUNT },
      (_, player) => new Seat(player, this.anyonesKeys, actions, usage.buttons, screenSize),
    );
  }

  beginTick(events: readonly InputEvent[]): void {
    if (this.latched) {
      this.anyonesKeys.beginTick();
      this.menu.chosen = undefined;
      for (const seat of this.all) seat.beginTick();
    }
    this.latched = events.length > 0;
    for (const event of events) this.apply(event);
  }

  /** The seat whose keyboard and pointer a player uses. */
  screenOf(player: number): Seat {
    return this.all[this.all[player].attached || this.room !== undefined ? player : 0];
  }

  /** The player's place among those who share their keyboard, if they have a share of it. */
  typistOf(player: number): number | undefined {
    if (this.all[player].attached) return 0;
    if (this.room !== undefined) return undefined;
    return player < (this.declaredTypists ?? SHARED_LAYOUT.length) ? player : undefined;
  }

  /** How many players share this player's keyboard. */
  typistsWith(player: number): number {
    if (this.screenOf(player).player > 0 || this.room !== undefined) return 1;
    let typists = this.declaredTypists ?? Math.min(this.usage.players, SHARED_LAYOUT.length);
    while (typists > 1 && this.all[typists - 1].attached) typists--;
    // `_draw(alpha)` may ask about the second player before a tick has, and sees the keys that they are going to have.
    return Math.max(typists, (this.typistOf(player) ?? 0) + 1);
  }

  /** Whether anybody at this player's screen is entering text. */
  isTyping(player: number): boolean {
    const screen = this.screenOf(player);
    return this.all.some((seat) => seat.typing && this.screenOf(seat.player) === screen);
  }

  private apply(event: InputEvent): void {
    if (event.type === "oldRules") {
      this.oldRules = this.all[0].keyboard.keymap.oldRules = true;
      return;
    }
    if (event.type === "message" || event.type === "seatData") return;
    if (event.type === "room") {
      this.room = event.code;
      return;
    }
    const seat = this.all[event.player ?? 0];
    switch (event.type) {
      case "pad":
        seat.pad.setButton(event.source, event.button, changeOf(event));
        break;
      case "stick":
        seat.pad.setStick(event.source, event);
        break;
      case "seat":
        seat.pad.setSeat(event.source ?? "gamepad", event.connected, event.labels);
        break;
      case "keyboard":
        seat.attached = event.attached;
        if (!event.attached) seat.releaseKeyboardAndPointer();
        break;
      case "release":
        if (event.player === undefined) this.releaseThisScreen();
        else seat.releaseAll(event.exceptPhone);
        break;
      default:
        seat.attached ||= seat.player > 0;
        this.applyToScreen(seat, event);
    }
  }

  private applyToScreen(seat: Seat, event: InputEvent): void {
    const { keyboard, pointer } = seat;
    switch (event.type) {
      case "key":
        if (!event.down) seat.releaseKey(event.code);
        else if (!keyboard.codes.is("pressing", event.code)) this.pressKey(seat, event.code, event.key);
        break;
      case "pointer":
        this.point(seat);
        pointer.move(event.x, event.y);
        break;
      case "button":
        this.point(seat);
        pointer.setButton(event.button, event.down, event.x, event.y);
        break;
      case "labels":
        keyboard.keymap.learnLabels(event.labels);
        break;
      case "mapping":
        keyboard.keymap.remap(event.mapping);
        break;
      case "text":
        seat.text = (seat.text + cleanTyped(event.text)).slice(0, MAX_TYPED_LENGTH);
        break;
      case "menu":
        this.menu.choose(event.item, seat.player);
        break;
      case "settings":
        seat.volume = event.volume;
        seat.fullScreen = event.fullScreen;
        break;
    }
  }

  /** Phones and other screens go on, whatever happens to this screen's focus. */
  private releaseThisScreen(): void {
    this.all[0].releaseKeyboardAndPointer();
    for (const { pad, attached, player } of this.all) {
      if (attached && player > 0) continue;
      pad.letGo("gamepad");
      pad.letGo("touch");
    }
  }

  /** Nobody takes the pointer from a player who is clicking or dragging. */
  private point({ player }: Seat): void {
    const { buttons } = this.all[this.pointing].pointer;
    if (!buttons.any("pressing") && !buttons.any("pressed")) this.pointing = player;
  }

  private pressKey(seat: Seat, code: string, key: number): void {
    const { player, keyboard } = seat;
    if (this.isTyping(player) && isTextKey(code)) return;
    const typists = this.typistsWith(player);
    const keepsNumber = key !== ANY_KEY && (this.oldRules || !keyboard.keymap.isChosen(code, typists));
    const numbers = [...(keepsNumber ? [key] : []), ...this.chosenNumbers(seat, code)];
    const typist = this.typistUsing(seat, code, numbers, typists);
    // A guest's arrows steer their own seat, so they must not also be the `keys.left` that the game reads for player 1.
    const steersOwnSeat = player > 0 && player < this.usage.players && typist !== undefined;
    seat.pressKey(code, numbers, !steersOwnSeat);
    if (seat.pad.lastUsed === "touch") seat.pad.lastUsed = "keyboard";
    const owner = typist ?? this.typistWithButtonOn(seat, code, typists);
    this.all[player + owner].pad.lastUsed = "keyboard";
  }

  /** The key numbers that the player has put on a physical key, so that a game that reads keys can be remapped. */
  private chosenNumbers({ keyboard }: Seat, code: string): number[] {
    return Object.entries(keyboard.keymap.choices[0] ?? {}).flatMap(([job, chosen]) => {
      if (chosen !== code) return [];
      if (job.startsWith("key ")) return [Number(job.slice("key ".length))];
      const button = PAD_BUTTONS.find((each) => each === job && !this.usage.buttons.has(each));
      return (button && TYPED_KEYS[button]) ?? [];
    });
  }

  private typistWithButtonOn({ keyboard: { keymap } }: Seat, code: string, typists: number): number {
    for (let typist = 1; typist < typists; typist++) {
      if (PAD_BUTTONS.some((button) => keymap.buttonCodes(button, typist, typists).includes(code))) return typist;
    }
    return 0;
  }

  /** For whom a key works an action, or a pad button that the game reads. */
  private typistUsing({ keyboard }: Seat, code: string, numbers: number[], typists: number): number | undefined {
    const { keymap } = keyboard;
    for (let typist = 0; typist < typists; typist++) {
      for (const button of this.usage.named) {
        if (keymap.buttonCodes(button, typist, typists).includes(code)) return typist;
      }
      for (const name of this.actions.keys()) {
        const bound = keyboard.boundKeys(name, typist)?.some((key) => numbers.includes(key));
        if (bound ?? keymap.actionCodes(name, typist, typists).includes(code)) return typist;
      }
    }
    return undefined;
  }
}
