// Tiny's key numbers, and what they are called.
import type { InputEvent } from "./events.ts";

/** Stands for every key in `ctrl.pressing` and its kin. */
export const ANY_KEY = 0;

export interface NamedKey {
  name: string;
  key: number;
  /** Where it is on a US keyboard, as a `KeyboardEvent.code`. */
  code: string;
  /** What it types, for a letter or a mark. Such a key moves with the player's layout. */
  character?: string;
}

/** Keys with consecutive numbers, each named as its code in snake case: `PageUp` is `page_up`. */
function run(first: number, codes: string, characters = ""): NamedKey[] {
  return codes.split(" ").map((code, i) => ({
    name: code.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase(),
    key: first + i,
    code,
    character: characters[i],
  }));
}

function numbered(prefix: string, from: number, count: number): string {
  return Array.from({ length: count }, (_, i) => `${prefix}${from + i}`).join(" ");
}

export const NAMED_KEYS: readonly NamedKey[] = [
  { name: "delete", key: 1, code: "Backspace" },
  ...run(1, "Backspace Tab Enter"),
  { name: "shift", key: 4, code: "ShiftLeft" },
  { name: "ctrl", key: 5, code: "ControlLeft" },
  { name: "alt", key: 6, code: "AltLeft" },
  ...run(7, "Pause CapsLock Escape PageUp Space PageDown End Home"),
  ...["Left", "Up", "Right", "Down"].map((way, i) => ({ name: way.toLowerCase(), key: 15 + i, code: `Arrow${way}` })),
  ...run(19, "PrintScreen Insert"),
  { name: "forward_delete", key: 21, code: "Delete" },
  ...[..."0123456789"].map((name, i) => ({ name, key: 22 + i, code: `Digit${name}` })),
  ...[..."abcdefghijklmnopqrstuvwxyz"].map((name, i) => ({
    name,
    key: 32 + i,
    code: `Key${name.toUpperCase()}`,
    character: name,
  })),
  ...run(58, "MetaLeft MetaRight ContextMenu"),
  ...run(61, `${numbered("Numpad", 0, 10)} NumpadMultiply NumpadAdd NumpadSubtract NumpadDecimal NumpadDivide`),
  ...run(76, `${numbered("F", 1, 12)} NumLock ScrollLock`),
  ...run(92, "Semicolon Equal Comma Minus Period Slash BracketLeft Backslash BracketRight Quote", ";=,-./[\\]'"),
  ...run(102, "Backquote"),
];

/** The `keys` table. */
export const KEYS: Readonly<Record<string, number>> = Object.fromEntries(
  NAMED_KEYS.map(({ name, key }) => [name, key]),
);

const BY_NUMBER = new Map(NAMED_KEYS.map((named) => [named.key, named]));

export function namedKey(key: number): NamedKey | undefined {
  return BY_NUMBER.get(key);
}

/** Where a key is on a US keyboard. A number that no key has gets a code of its own. */
export function codeOfKey(key: number): string {
  return namedKey(key)?.code ?? `Key${key}`;
}

/** A key as a US keyboard would send it. */
export function keyEvent(key: number, down: boolean): InputEvent & { type: "key" } {
  return { type: "key", code: codeOfKey(key), key, down };
}

/** What a physical key says on a US keyboard: `Z` for `KeyZ`, `Left` for `ArrowLeft`. */
export function defaultLabel(code: string): string {
  return code.replace(/^(Key|Digit|Arrow)/, "").replace(/^(Shift|Control|Alt)Left$/, "$1");
}
