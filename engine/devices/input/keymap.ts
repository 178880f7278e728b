// Which physical keys do what on one keyboard, from the game's bindings and the player's choices. The console reads
// input through one, and the pause menu makes its own to list and change the keys.
//
// A "typist" is one of the players who share the keyboard, counted from 0, and `typists` is how many do. A key that
// one of them has chosen for a job does that job alone: it loses whatever it did by default.
import type { Actions } from "./actions.ts";
import { type Mapping, PAD_BUTTONS, type PadButton } from "./events.ts";
import { codeOfKey, defaultLabel, namedKey } from "./keys.ts";
import { SHARED_LAYOUT, SOLO_LAYOUT } from "./layouts.ts";

/** What a key can be chosen for: a pad button, an action, or a key that the game reads by its number. */
export type Job = PadButton | `action ${string}` | `key ${number}`;
/** The physical key of each job that has been given one. */
export type KeyChoices = Partial<Record<Job, string>>;

const NO_KEYS: readonly never[] = [];

function defaultCodes(button: PadButton, typist: number, typists: number): readonly string[] {
  return (typists > 1 ? SHARED_LAYOUT : SOLO_LAYOUT)[typist]?.[button] ?? NO_KEYS;
}

export class Keymap {
  /** By typist. */
  choices: readonly KeyChoices[] = [];
  /** The pad button that the player has chosen for an action. */
  buttons: ReadonlyMap<string, PadButton> = new Map();
  /** What keys say where that is not what a US keyboard says, by code. */
  readonly labels = new Map<string, string>();
  /** See `Seats.oldRules`. */
  oldRules = false;

  constructor(private readonly actions: Actions) {}

  remap({ keyboard, actions }: Mapping): void {
    const [first, ...others] = keyboard;
    const chosen = Object.entries(actions);
    // Stored settings and recordings may hold the first typist's key for an action beside that action's button.
    const actionKeys = chosen.flatMap(([name, { code }]) => (code === undefined ? [] : [[`action ${name}`, code]]));
    this.choices = [{ ...Object.fromEntries(actionKeys), ...first }, ...others];
    this.buttons = new Map(chosen.flatMap(([name, { button }]) => (button ? [[name, button]] : [])));
  }

  learnLabels(labels: Record<string, string>): void {
    for (const [code, label] of Object.entries(labels)) this.labels.set(code, label);
  }

  label(code: string): string {
    return this.labels.get(code) ?? defaultLabel(code);
  }

  choice(job: Job, typist: number): string | undefined {
    return this.choices[typist]?.[job];
  }

  isChosen(code: string, typists: number): boolean {
    const counted = this.oldRules ? this.choices.length : typists;
    for (let typist = 0; typist < counted; typist++) {
      const choices = this.choices[typist];
      for (const job in choices) if (choices[job as Job] === code && this.takesKey(job)) return true;
    }
    return false;
  }

  /** The keys of a pad button. Here and below, the first is the one that a label names. */
  buttonCodes(button: PadButton, typist: number, typists: number): readonly string[] {
    const defaults = defaultCodes(button, typist, typists);
    const codes = this.codes(button, defaults, typist, typists);
    return codes.length > 0 || defaults.length === 0 || this.oldRules
      ? codes
      : this.codesInExchange(defaults[0], typists);
  }

  actionCodes(name: string, typist: number, typists: number): readonly string[] {
    const { keys, buttons } = this.actions.get(name) ?? { keys: NO_KEYS, buttons: NO_KEYS };
    const chosen = this.choice(`action ${name}`, typist);
    if (chosen !== undefined) return [chosen];
    // A button chosen for the gamepad leaves the keys as they were.
    const typed = this.oldRules ? this.buttonsOf(name) : buttons;
    if (!keys[typist]?.length) return typed.flatMap((button) => this.buttonCodes(button, typist, typists));
    return keys[typist].map((key) => this.placeOf(key)).filter((code) => !this.isChosen(code, typists));
  }

  /** The keys that give a key number. `job` is that number's own, or else that of the pad button that types it. */
  keyCodes(job: Job, key: number, typists: number): readonly string[] {
    return this.codes(job, [this.placeOf(key)], 0, typists);
  }

  /** An action's pad buttons. */
  buttonsOf(name: string): readonly PadButton[] {
    const chosen = this.buttons.get(name);
    return chosen ? [chosen] : (this.actions.get(name)?.buttons ?? NO_KEYS);
  }

  private codes(job: Job, defaults: readonly string[], typist: number, typists: number): readonly string[] {
    const chosen = this.choice(job, typist);
    if (chosen !== undefined) return [chosen];
    for (const code of defaults) {
      if (this.isChosen(code, typists)) return defaults.filter((each) => !this.isChosen(each, typists));
    }
    return defaults;
  }

  /** A lone player may have chosen a key that is the second's once they share. The second then has the one given up. */
  private codesInExchange(taken: string, typists: number): readonly string[] {
    const button = typists > 1 ? PAD_BUTTONS.find((each) => this.choice(each, 0) === taken) : undefined;
    const given = button ? defaultCodes(button, 0, typists).slice(0, 1) : NO_KEYS;
    return given.filter((code) => !this.isChosen(code, typists));
  }

  /** A choice may outlive its action, which a later version of the game has dropped. */
  private takesKey(job: string): boolean {
    return !job.startsWith("action ") || (!this.oldRules && this.actions.has(job.slice("action ".length)));
  }

  /** The physical key that has this number under the player's layout. */
  private placeOf(key: number): string {
    const character = namedKey(key)?.character?.toUpperCase();
    for (const [code, label] of this.labels) if (label === character) return code;
    return codeOfKey(key);
  }
}
