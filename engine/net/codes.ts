// The codes of rooms, and the links that carry them.

/** 32 signs, without 0, O, 1 and I, which are mistaken for each other. */
const ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
/** 40 bits, for a server that throttles guesses. */
export const CODE_LENGTH = 8;
/** 60 bits, for public relays, where nobody does. It is also the length of every secret. */
export const LONG_CODE_LENGTH = 12;
export const MAX_CODE_LENGTH = 32;

/** `#room=` joins a match, `#pad=` makes the device a controller, and `#screen=` accepts controllers. */
export type LinkKind = "room" | "pad" | "screen";

/** One sign for each of the random bytes. */
export function codeFrom(random: Uint8Array): string {
  return Array.from(random, (byte) => ALPHABET[byte % ALPHABET.length]).join("");
}

/** A code as it was typed or chosen, in the form that names its room. Nothing, if it cannot be one. */
export function readCode(typed: string): string | undefined {
  const code = typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\s\p{P}]/gu, "");
  return /^[\p{L}\p{N}]+$/u.test(code) && code.length <= MAX_CODE_LENGTH ? code : undefined;
}

/** In groups of four, for reading aloud. A chosen word is left whole. */
export function spacedCode(code: string): string {
  const isMade = [CODE_LENGTH, LONG_CODE_LENGTH].includes(code.length) && [...code].every((c) => ALPHABET.includes(c));
  return isMade ? code.replace(/(.{4})(?=.)/g, "$1 ") : code;
}

/** `address` is the game's. */
export function linkTo(address: string, kind: LinkKind, code: string): string {
  return `${address.split("#")[0]}#${kind}=${encodeURIComponent(code)}`;
}

/** What a link, or its fragment alone, gives for `kind`, as it was written. */
export function codeInLink(link: string, kind: LinkKind): string | undefined {
  const written = new RegExp(`#(?:.*&)?${kind}=([^&]*)`).exec(link)?.[1];
  try {
    return written && decodeURIComponent(written);
  } catch {
    return written;
  }
}
