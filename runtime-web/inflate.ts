import { luaStringToBytes } from "../engine/lua/strings.ts";

/** The bytes that an export holds as zlib's format, in base64. */
export async function inflateBase64(text: string): Promise<Uint8Array> {
  const packed = new Response(luaStringToBytes(atob(text)) as BodyInit).body as ReadableStream;
  return new Uint8Array(await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
}
