// Chinese and Japanese have no spaces, and a line may end between any two characters, with a few exceptions.

const codePoints = (characters: string): Set<number> => new Set([...characters].map((one) => one.charCodeAt(0)));

/** Closing punctuation, small kana, and the marks that lengthen or repeat the character before. */
const NEVER_FIRST = codePoints(
  "!%),.:;?]}’”…‥、。，．：；？！％）］｝〕〉》」』】〙〗〟・ー〜～々ゝゞヽヾ゛゜ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ",
);
const NEVER_LAST = codePoints("([{‘“（［｛〔〈《「『【〘〖〝￥＄");
const ZERO_WIDTH_SPACE = 0x200b;

/** Ideographs, kana, their punctuation and the full-width forms. Korean has spaces, and is left out. */
function isIdeographic(codePoint: number): boolean {
  if (codePoint < 0x2e80) return false;
  if (codePoint <= 0x9fff) return codePoint < 0x3130 || codePoint > 0x318f;
  const inCompatibility = (codePoint >= 0xf900 && codePoint <= 0xfaff) || (codePoint >= 0xff00 && codePoint <= 0xff9f);
  return inCompatibility || (codePoint >= 0x20000 && codePoint <= 0x3ffff);
}

/** Whether a line may end between two characters, neither of which is a space. */
export function breaksBetween(before: number, after: number): boolean {
  if (before === ZERO_WIDTH_SPACE) return true;
  return (isIdeographic(before) || isIdeographic(after)) && !NEVER_LAST.has(before) && !NEVER_FIRST.has(after);
}
