// From a browser's key event to the physical key and to Tiny's number for it.
import { KEYS, NAMED_KEYS } from "../../engine/devices/input/keys.ts";

const BY_CHARACTER = new Map(NAMED_KEYS.map(({ character, key }) => [character, key]));
const BY_CODE = new Map(NAMED_KEYS.map(({ code, key }) => [code, key]));
/** Both of each pair have one number. These are what `KeyboardEvent.key` calls them. */
const MODIFIERS = new Map(Object.entries({ Shift: KEYS.shift, Control: KEYS.ctrl, Alt: KEYS.alt }));

type Key = Pick<KeyboardEvent, "code" | "key">;

/** Safari reports the arrows as keys of the number pad, and some layouts have them on a layer. */
export function physicalKey({ code, key }: Key): string {
  return key.startsWith("Arrow") ? key : code;
}

/** Letters and punctuation follow the layout. Where it has no Latin letters, their places count. 0 is no number. */
export function keyNumber(event: Key): number {
  const code = physicalKey(event);
  const { key } = event;
  const goesByPlace = code.startsWith("Digit") || (code.startsWith("Numpad") && key.length === 1);
  const meant = goesByPlace
    ? undefined
    : (BY_CHARACTER.get(key.toLowerCase()) ?? MODIFIERS.get(key) ?? BY_CODE.get(key));
  return meant ?? BY_CODE.get(code) ?? 0;
}
