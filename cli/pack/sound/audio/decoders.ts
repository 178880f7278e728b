import type { Codec } from "../../../../engine/cartridge/sound/file.ts";
import { type Decoded, decodeFile, type OpenDecoder } from "../../../../engine/devices/sound/files/decode.ts";

const LIBRARIES: Record<Codec, () => Promise<{ decoder: OpenDecoder }>> = {
  wav: () => import("@audio/decode-wav"),
  vorbis: () => import("@audio/decode-vorbis"),
  opus: () => import("@audio/decode-opus"),
  mp3: () => import("@audio/decode-mp3"),
  flac: () => import("../../../../engine/devices/sound/files/flac.ts"),
};

/** With the very libraries that a page uses. */
export async function* decode(codec: Codec, bytes: Uint8Array): AsyncGenerator<Decoded> {
  yield* decodeFile((await LIBRARIES[codec]()).decoder, bytes);
}
