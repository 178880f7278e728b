// UTF-8 one character at a time, by byte position, as Lua's utf8 library sees it. Positions count from 0.

export const LAST_CODE_POINT = 0x10ffff;
export const INVALID = -1;
/** The first code point that needs each number of continuation bytes. */
const FIRST_OF_LENGTH = [0, 0x80, 0x800, 0x10000];
const CONTINUATION_BITS = 6;
const CONTINUATION_MASK = 0x3f;
const CONTINUATION_MARK = 0x80;

export function isContinuation(bytes: string, at: number): boolean {
  return at < bytes.length && (bytes.charCodeAt(at) & ~CONTINUATION_MASK) === CONTINUATION_MARK;
}

export function encodedLength(codePoint: number): number {
  return FIRST_OF_LENGTH.findLastIndex((first) => codePoint >= first) + 1;
}

export function encode(codePoint: number): string {
  let bytes = "";
  let rest = codePoint;
  const length = encodedLength(codePoint);
  for (let i = 1; i < length; i++, rest >>= CONTINUATION_BITS) {
    bytes = String.fromCharCode(CONTINUATION_MARK | (rest & CONTINUATION_MASK)) + bytes;
  }
  // The first byte begins with as many ones as there are bytes.
  return String.fromCharCode(length === 1 ? rest : ((0xff00 >> length) & 0xff) | rest) + bytes;
}

/** The code point that starts at a byte, or `INVALID`. */
export function decode(bytes: string, at: number): number {
  const lead = bytes.charCodeAt(at);
  if (lead < CONTINUATION_MARK) return lead;
  const length = Math.clz32(~lead << 24);
  if (length < 2 || length > FIRST_OF_LENGTH.length) return INVALID;
  let codePoint = lead & (0xff >> length);
  for (let i = 1; i < length; i++) {
    if (!isContinuation(bytes, at + i)) return INVALID;
    codePoint = (codePoint << CONTINUATION_BITS) | (bytes.charCodeAt(at + i) & CONTINUATION_MASK);
  }
  return codePoint < FIRST_OF_LENGTH[length - 1] || codePoint > LAST_CODE_POINT ? INVALID : codePoint;
}

/** The start of the character `count` after the one at `from`, or before it; the end counts as one. */
export function skip(bytes: string, from: number, count: number): number | undefined {
  const direction = Math.sign(count);
  let at = from;
  for (let left = Math.abs(count); left > 0; left--) {
    if (at === (direction > 0 ? bytes.length : 0)) return undefined;
    do at += direction;
    while (at > 0 && isContinuation(bytes, at));
  }
  return at;
}
