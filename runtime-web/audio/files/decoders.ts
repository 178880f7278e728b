// Decodes sound files off the page's thread, with the decoders that came with the game.

import { type Codec, decoderName, type SoundFile } from "../../../engine/cartridge/sound/file.ts";
import { interleave } from "../../../engine/devices/sound/files/decode.ts";
import { luaStringToBytes } from "../../../engine/lua/strings.ts";
import { inflateBase64 } from "../../inflate.ts";
import type { LoadAttachment } from "./attachments.ts";
import type { DecodeRequest } from "./worker.ts";

type Take = (values: Int16Array) => void;

interface Running {
  worker: Worker;
  /** Rejects if the worker cannot start. */
  failed: Promise<never>;
}

/** Browsers differ in the codecs that they know and in how they trim a file's ends, so this is only a last resort. */
async function decodeInBrowser({ channels, rate, frames }: SoundFile, base64: string, take: Take): Promise<void> {
  const bytes = luaStringToBytes(atob(base64)).buffer as ArrayBuffer;
  const decoded = await new OfflineAudioContext(1, 1, rate).decodeAudioData(bytes);
  const channelData = Array.from({ length: channels }, () => new Float32Array(frames));
  for (const [channel, samples] of channelData.entries())
    decoded.copyFromChannel(samples, channel % decoded.numberOfChannels);
  take(interleave(channelData));
}

export class Decoders {
  private readonly running = new Map<Codec, Promise<Running>>();

  constructor(private readonly load: LoadAttachment) {}

  /** Gets a codec's worker ready. */
  start(codec: Codec): Promise<Running> {
    const started = this.running.get(codec) ?? this.startWorker(codec);
    this.running.set(codec, started);
    started.catch(() => this.running.delete(codec));
    return started;
  }

  /** Gives each stretch of the file's samples to `take`, in order. */
  decode(file: SoundFile, base64: string, take: Take): Promise<void> {
    // A content security policy may forbid the worker, or WebAssembly.
    return this.decodeInWorker(file, base64, take).catch(() => decodeInBrowser(file, base64, take));
  }

  close(): void {
    for (const started of this.running.values())
      started.then(
        ({ worker }) => worker.terminate(),
        () => {},
      );
  }

  private async startWorker(codec: Codec): Promise<Running> {
    const script = new TextDecoder().decode(await inflateBase64(await this.load(decoderName(codec))));
    // From a data: address it belongs to no origin, so an embedded game's script cannot reach the page's storage.
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(script)}`);
    const failed = new Promise<never>((_, reject) => worker.addEventListener("error", reject));
    failed.catch(() => {});
    return { worker, failed };
  }

  private async decodeInWorker({ codec }: SoundFile, base64: string, take: Take): Promise<void> {
    const { worker, failed } = await this.start(codec);
    const { port1, port2: port } = new MessageChannel();
    worker.postMessage({ base64, port } satisfies DecodeRequest, [port]);
    const finished = new Promise<void>((resolve, reject) => {
      port1.onmessage = ({ data }: MessageEvent<Int16Array | string | null>) => {
        if (data instanceof Int16Array) take(data);
        else if (data === null) resolve();
        else reject(new Error(data));
      };
    });
    await Promise.race([finished, failed]).finally(() => port1.close());
  }
}
