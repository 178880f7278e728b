// Tiny's key numbers, and what they are called.
import type { InputEvent } from "./events.ts";

/** Stands for every key in `ctrl.pressing` and its kin. */
export const ANY_KEY = 0;
/** It has no name in `keys`. */
export const ESCAPE_KEY = 9;

export const FIRST_DIGIT = 22;
export const FIRST_LETTER = 32;

interface NamedKey {
  name: string;
  key: number;
  /** Where it is on a US keyboard. */
  code: string;
}

const NAMED_KEYS: readonly NamedKey[] = [
  { name: "delete", key: 1, code: "Backspace" },
  { name: "enter", key: 3, code: "Enter" },
  { name: "shift", key: 4, code: "ShiftLeft" },
  { name: "ctrl", key: 5, code: "ControlLeft" },
  { name: "alt", key: 6, code: "AltLeft" },
  { name: "space", key: 11, code: "Space" },
  { name: "left", key: 15, code: "ArrowLeft" },
  { name: "up", key: 16, code: "ArrowUp" },
  { name: "right", key: 17, code: "ArrowRight" },
  { name: "down", key: 18, code: "ArrowDown" },
  ...[..."0123456789"].map((name, i) => ({ name, key: FIRST_DIGIT + i, code: `Digit${name}` })),
  ...[..."abcdefghijklmnopqrstuvwxyz"].map((name, i) => ({
    name,
    key: FIRST_LETTER + i,
    code: `Key${name.toUpperCase()}`,
  })),
];

/** The `keys` table. */
export const KEYS: Readonly<Record<string, number>> = Object.fromEntries(
  NAMED_KEYS.map(({ name, key }) => [name, key]),
);

/** Where a key is on a US keyboard. One without a name gets a code of its own. */
export function codeOfKey(key: number): string {
  return NAMED_KEYS.find((named) => named.key === key)?.code ?? `Key${key}`;
}

/** A key as a US keyboard would send it. */
export function keyEvent(key: number, down: boolean): InputEvent {
  return { type: "key", code: codeOfKey(key), key, down };
}

/** What a physical key says on a US keyboard: `Z` for `KeyZ`, `Left` for `ArrowLeft`. */
export function defaultLabel(code: string): string {
  return code.replace(/^(Key|Digit|Arrow)/, "").replace(/^(Shift|Control|Alt)Left$/, "$1");
}
