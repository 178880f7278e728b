import { type PackedSound, soundFilesOf } from "../../../../engine/cartridge/sound/piece.ts";
import { interleave } from "../../../../engine/devices/sound/files/decode.ts";
import type { SampleStore } from "../../../../engine/devices/sound/synth/samples.ts";
import { decode } from "./decoders.ts";

/** Decodes all of a game's sound files, for a run that cannot wait for one. */
export async function fillSamples(
  store: SampleStore,
  sound: PackedSound,
  attachments: Map<string, Uint8Array>,
): Promise<void> {
  for (const file of soundFilesOf(sound)) {
    const samples = store.of(file);
    for await (const { channelData } of decode(file.codec, attachments.get(file.id) as Uint8Array)) {
      samples.put(samples.ready, interleave(channelData));
    }
  }
}
