/** As many whole 32-bit words as an array begins with, if it is aligned; otherwise none. */
export function wordsOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Int32Array {
  return byteOffset % 4 === 0 ? new Int32Array(buffer, byteOffset, byteLength >> 2) : new Int32Array(0);
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Whether two typed arrays hold the same bits. It is made for whole screens. */
export function sameBits(a: ArrayBufferView, b: ArrayBufferView): boolean {
  if (a.byteLength !== b.byteLength) return false;
  const [wordsA, wordsB] = [wordsOf(a), wordsOf(b)];
  const words = Math.min(wordsA.length, wordsB.length) & ~3;
  for (let at = 0; at < words; at += 4) {
    const near = (wordsA[at] ^ wordsB[at]) | (wordsA[at + 1] ^ wordsB[at + 1]);
    if (near | (wordsA[at + 2] ^ wordsB[at + 2]) | (wordsA[at + 3] ^ wordsB[at + 3])) return false;
  }
  if (4 * words === a.byteLength) return true;
  const [bytesA, bytesB] = [bytesOf(a), bytesOf(b)];
  for (let at = 4 * words; at < bytesA.length; at++) if (bytesA[at] !== bytesB[at]) return false;
  return true;
}
