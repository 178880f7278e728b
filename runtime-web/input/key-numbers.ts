// From a browser's key event to the physical key and to Tiny's number for it.
import { FIRST_DIGIT, FIRST_LETTER } from "../../engine/devices/input/keys.ts";

/** Runs of keys with consecutive numbers, by `KeyboardEvent.code`. */
const RUNS: [first: number, codes: string][] = [
  [1, "Backspace Tab Enter Shift Control Alt Pause CapsLock Escape PageUp Space PageDown End Home"],
  [15, "ArrowLeft ArrowUp ArrowRight ArrowDown PrintScreen Insert Delete"],
  [58, "MetaLeft MetaRight ContextMenu"],
  [61, "Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9"],
  [71, "NumpadMultiply NumpadAdd NumpadSubtract NumpadDecimal NumpadDivide"],
  [76, "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 NumLock ScrollLock"],
  [92, "Semicolon Equal Comma Minus Period Slash BracketLeft Backslash BracketRight Quote"],
];
const NUMBERS = new Map(RUNS.flatMap(([first, codes]) => codes.split(" ").map((code, i) => [code, first + i])));
const PUNCTUATION = { first: 92, characters: ";=,-./[\\]'" };

type Key = Pick<KeyboardEvent, "code" | "key">;

/** Safari reports the arrows as keys of the number pad, and some layouts have them on a layer. */
export function physicalKey({ code, key }: Key): string {
  return key.startsWith("Arrow") ? key : code;
}

/** Letters and punctuation follow the layout. Where it has no Latin letters, their places count. 0 is no number. */
export function keyNumber(event: Key): number {
  const code = physicalKey(event);
  const { key } = event;
  if (code.startsWith("Digit")) return FIRST_DIGIT + Number(code.at(-1));
  if (/^[a-z]$/i.test(key)) return letterNumber(key);
  const mark = key.length === 1 && !code.startsWith("Numpad") ? PUNCTUATION.characters.indexOf(key) : -1;
  if (mark >= 0) return PUNCTUATION.first + mark;
  if (/^Key[A-Z]$/.test(code)) return letterNumber(code.slice(-1));
  return NUMBERS.get(key) ?? NUMBERS.get(code) ?? 0;
}

function letterNumber(letter: string): number {
  return FIRST_LETTER + letter.toLowerCase().charCodeAt(0) - "a".charCodeAt(0);
}
