// Code as the text of a link: deflated, in base64url. The browser's own streams do it, since they verify the checksum
// and can be stopped part of the way through.
import { bytesToLuaString, luaStringToBytes } from "../../../engine/lua/strings.ts";

/** Well within the address that any browser takes. */
export const MAX_LINK_CHARACTERS = 60_000;
/** A short link may inflate a thousandfold. */
export const MAX_CODE_BYTES = 500_000;

const LIMITS = `a link holds ${MAX_CODE_BYTES / 1000} kB of code, in ${MAX_LINK_CHARACTERS} characters at most`;

/** Rejects with a sentence for the visitor. */
export async function codeToLink(code: string): Promise<string> {
  const plain = new Blob([code]);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(bytesToLuaString(new Uint8Array(packed)));
  const text = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (plain.size > MAX_CODE_BYTES || text.length > MAX_LINK_CHARACTERS) {
    throw new Error(`This program is too long to share: ${LIMITS}. Download it instead.`);
  }
  return text;
}

/** Rejects with a sentence for the visitor. */
export async function codeFromLink(text: string): Promise<string> {
  const tooLarge = (): Error => new Error(`This link is too large to open: ${LIMITS}.`);
  if (text.length > MAX_LINK_CHARACTERS) throw tooLarge();
  let size = 0;
  const withinLimit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output): void {
      size += chunk.length;
      if (size > MAX_CODE_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  try {
    const packed = luaStringToBytes(atob(text.replaceAll("-", "+").replaceAll("_", "/"))) as Uint8Array<ArrayBuffer>;
    const plain = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
    return await new Response(plain.pipeThrough(withinLimit)).text();
  } catch (cause) {
    throw size > MAX_CODE_BYTES
      ? tooLarge()
      : new Error("This link is damaged or cut short; ask for it again.", { cause });
  }
}
