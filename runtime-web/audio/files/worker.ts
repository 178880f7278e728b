// A decoder's worker. Each entry in entries/decoders/ is this with one codec's library.
import { decodeFile, interleave, type OpenDecoder } from "../../../engine/devices/sound/files/decode.ts";
import { luaStringToBytes } from "../../../engine/lua/strings.ts";

/** The answers come through the request's own port: each stretch of samples in turn, and then null, or an error's text. */
export interface DecodeRequest {
  base64: string;
  port: MessagePort;
}

/** Decoding goes on for this long before another file gets its turn. */
const SLICE_MS = 20;

async function answer(open: OpenDecoder, { base64, port }: DecodeRequest): Promise<void> {
  let began = performance.now();
  for await (const { channelData } of decodeFile(open, luaStringToBytes(atob(base64)))) {
    const values = interleave(channelData);
    port.postMessage(values, [values.buffer]);
    if (performance.now() - began < SLICE_MS) continue;
    await new Promise((resume) => setTimeout(resume));
    began = performance.now();
  }
  port.postMessage(null);
}

export function serveDecoder(open: OpenDecoder): void {
  self.onmessage = ({ data }: MessageEvent<DecodeRequest>): Promise<void> =>
    answer(open, data).catch((error) => data.port.postMessage(String(error)));
}
