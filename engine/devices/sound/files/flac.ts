// Not @audio/decode-flac, like the other codecs: version 1.3.5 loses frames when a long file is given to it in slices.
import { FLACDecoder } from "@wasm-audio-decoders/flac";
import type { Decoder } from "./decode.ts";

export async function decoder(): Promise<Decoder> {
  const flac = new FLACDecoder();
  await flac.ready;
  return flac;
}
