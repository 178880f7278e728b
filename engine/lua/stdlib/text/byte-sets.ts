// The sets of bytes that one step of a pattern accepts: `.`, `%a`, `[^a-f%d]` or a single character.

/** 1 at each byte that belongs. */
export type ByteSet = Uint8Array;

const BYTE_VALUES = 256;

/** Each class by its letter, as the ends of its ranges. They hold ASCII only. */
const CLASS_RANGES = new Map([
  ["a", "AZaz"],
  ["c", "\0\x1f\x7f\x7f"],
  ["d", "09"],
  ["g", "!~"],
  ["l", "az"],
  ["p", "!/:@[`{~"],
  ["s", "\t\r  "],
  ["u", "AZ"],
  ["w", "09AZaz"],
  ["x", "09AFaf"],
  ["z", "\0\0"],
]);

function addRanges(set: ByteSet, ranges: string): ByteSet {
  for (let i = 0; i < ranges.length; i += 2) set.fill(1, ranges.charCodeAt(i), ranges.charCodeAt(i + 1) + 1);
  return set;
}

function fromRanges(ranges: string): ByteSet {
  return addRanges(new Uint8Array(BYTE_VALUES), ranges);
}

function complement(set: ByteSet): ByteSet {
  return set.map((member) => member ^ 1);
}

/** What a character means after `%`: a class, the complement of one, or itself. */
function escaped(character: string): ByteSet {
  const lower = character.toLowerCase();
  const ranges = CLASS_RANGES.get(lower);
  if (ranges === undefined) return fromRanges(character + character);
  return character === lower ? fromRanges(ranges) : complement(fromRanges(ranges));
}

function bracketed(inside: string): ByteSet {
  const set = fromRanges("");
  const negated = inside[0] === "^";
  for (let i = negated ? 1 : 0; i < inside.length; i++) {
    if (inside[i] === "%") {
      const part = escaped(inside[++i]);
      for (let byte = 0; byte < BYTE_VALUES; byte++) set[byte] |= part[byte];
    } else if (inside[i + 1] === "-" && i + 2 < inside.length) {
      addRanges(set, inside[i] + inside[i + 2]);
      i += 2;
    } else {
      set[inside.charCodeAt(i)] = 1;
    }
  }
  return negated ? complement(set) : set;
}

/** Where the set that is spelt from `start` ends, or -1 if the pattern ends first. */
export function endOfSet(pattern: string, start: number): number {
  let end = start + (pattern[start] === "%" ? 2 : 1);
  if (pattern[start] === "[") {
    if (pattern[end] === "^") end++;
    // A `]` that comes first is a member.
    do end += pattern[end] === "%" ? 2 : 1;
    while (end < pattern.length && pattern[end] !== "]");
    end++;
  }
  return end > pattern.length ? -1 : end;
}

export function parseSet(spelling: string): ByteSet {
  if (spelling[0] === "[") return bracketed(spelling.slice(1, -1));
  if (spelling[0] === "%") return escaped(spelling[1]);
  return fromRanges(spelling === "." ? "\0\xff" : spelling + spelling);
}

export function overlap(a: ByteSet, b: ByteSet): boolean {
  for (let byte = 0; byte < BYTE_VALUES; byte++) if (a[byte] & b[byte]) return true;
  return false;
}
