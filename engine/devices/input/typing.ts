// Text that players type, as against the keys that they press.
import { NAMED_KEYS } from "./keys.ts";

export const BACKSPACE = "\b";
export const ENTER = "\n";

/** What a game wants of a player's page: no text, the text of a keyboard that is there, or a phone's keyboard too. */
export type TextWish = "none" | "text" | "keyboard";

const MARK_CODES = new Set(NAMED_KEYS.filter(({ character }) => character).map(({ code }) => code));
const OTHER_TEXT_CODES = /^(Digit|Intl|Space$|Backquote$|Backspace$|Numpad(?!Enter))/;
/** Accents that follow their letter, and the parts of an emoji that follow its first. */
const LAST_CHARACTER = /(?:\P{M}\p{M}*\u200d)*(?:\p{RI}\p{RI}|\P{M})?[\p{M}\p{Emoji_Modifier}]*$/u;
/** No character as people see them is longer than this, and the pattern above tries every start. */
const LONGEST_CHARACTER = 32;

/** Whether a physical key is for writing with. */
export function isTextKey(code: string): boolean {
  return MARK_CODES.has(code) || OTHER_TEXT_CODES.test(code);
}

/** Text from a paste or a file: Windows' line ends become `ENTER`, and other control characters go. */
export function cleanTyped(text: string): string {
  return text.replaceAll("\r\n", ENTER).replace(/[^\P{Cc}\n\b]/gu, "");
}

function withoutLastCharacter(line: string): string {
  const head = line.slice(0, -LONGEST_CHARACTER);
  return head + line.slice(head.length).replace(LAST_CHARACTER, "");
}

/** A line of text after some typing, with at most `limit` code points. Typing stops at the first Enter. */
export function editLine(before: string, typed: string, limit: number): { line: string; entered: boolean } {
  let line = before;
  let length = [...line].length;
  for (const character of typed) {
    if (character === ENTER) return { line, entered: true };
    if (character === BACKSPACE) {
      const shorter = withoutLastCharacter(line);
      length -= [...line.slice(shorter.length)].length;
      line = shorter;
    } else if (length < limit) {
      line += character;
      length++;
    }
  }
  return { line, entered: false };
}
