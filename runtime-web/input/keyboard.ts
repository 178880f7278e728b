import type { InputEvent } from "../../engine/devices/input/events.ts";
import { keyNumber, physicalKey } from "./key-numbers.ts";

/** The browser keeps these: Tab is the way out of a game for someone without a mouse. */
const BROWSER_KEYS = /^(Tab|Escape|F\d+)$/;
/** With Ctrl for a button, the next key could close the tab. Lock keys send no release on some systems. */
const SYSTEM_KEYS =
  /^(Pause|Meta|OS|Control|ContextMenu|PrintScreen|\w+Lock|Browser|Media|Audio|Volume|Launch|Unidentified|$)/;
/** A game may use Ctrl as a button, so these are its own even in a chord. */
const STEERING_KEYS = /^(Arrow\w+|Space)$/;
/** Keys whose labels differ between layouts. */
const LABELLED_KEYS = /^(?!Space|Numpad|Digit)/;

/** Chromium alone can say what the keys are labelled before they are pressed. */
interface LayoutNavigator {
  keyboard?: { getLayoutMap(): Promise<Iterable<[code: string, label: string]>> };
}

interface KeyMeaning {
  code: string;
  key: number;
}

/** Whether a player cannot have a key for a button: the browser, the system or the pause menu acts on it. */
export function isReserved(code: string): boolean {
  return BROWSER_KEYS.test(code) || SYSTEM_KEYS.test(code);
}

export class Keyboard {
  /** What keys say under the player's layout, as far as is known, by code. */
  readonly labels: Record<string, string> = {};
  /** What each key that is down was sent as: by the time it comes up, a modifier may have changed its meaning. */
  private readonly held = new Map<string, KeyMeaning>();

  constructor(private readonly send: (event: InputEvent) => void) {
    // A frame from another origin is refused the layout, and then learns it from presses alone.
    (navigator as LayoutNavigator).keyboard?.getLayoutMap().then(
      (layout) => this.learn([...layout]),
      () => {},
    );
  }

  /** `types` leaves the key to the text field as well. */
  down(event: KeyboardEvent, types = false): void {
    const code = physicalKey(event);
    const shortcut = event.metaKey || (event.ctrlKey && !STEERING_KEYS.test(code));
    if (!types && !shortcut && !BROWSER_KEYS.test(code)) event.preventDefault();
    if (event.repeat || this.held.has(event.code)) return;
    this.notice(event);
    const meaning = { code, key: keyNumber(event) };
    this.held.set(event.code, meaning);
    this.send({ type: "key", ...meaning, down: true });
  }

  up(event: KeyboardEvent): void {
    const meaning = this.held.get(event.code);
    this.held.delete(event.code);
    if (meaning) this.send({ type: "key", ...meaning, down: false });
  }

  /** Learns a key's label from a press of it. */
  notice({ code, key, shiftKey, altKey, ctrlKey }: KeyboardEvent): void {
    if (key.length === 1 && !shiftKey && !altKey && !ctrlKey) this.learn([[code, key]]);
  }

  /** The console has let go of every key. */
  forget(): void {
    this.held.clear();
  }

  heldKeys(): Map<string, KeyMeaning> {
    return new Map(this.held);
  }

  /** Tells a new console of keys that are still down, since the browser will not. */
  holdAgain(keys: Map<string, KeyMeaning>): void {
    for (const [code, meaning] of keys) {
      this.held.set(code, meaning);
      this.send({ type: "key", ...meaning, down: true });
    }
  }

  private learn(keys: [code: string, label: string][]): void {
    // The capital of ß is SS, which no key says.
    const capital = (label: string): string => (label.toUpperCase().length === 1 ? label.toUpperCase() : label);
    const fresh = keys
      .map(([code, label]) => [code, capital(label)])
      .filter(([code, label]) => LABELLED_KEYS.test(code) && label !== (this.labels[code] ?? code.replace("Key", "")));
    if (fresh.length === 0) return;
    const labels = Object.fromEntries(fresh);
    Object.assign(this.labels, labels);
    this.send({ type: "labels", labels });
  }
}
