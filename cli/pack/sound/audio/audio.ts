// WAV, Ogg, MP3 and FLAC files. They ship as they are, but each is decoded once here: that finds a damaged one while its
// name can still be given, and counts its frames, which `playing` and a gapless loop need exactly.
import { type IAudioMetadata, parseBuffer } from "music-metadata";
import type { Codec, SoundFile } from "../../../../engine/cartridge/sound/file.ts";
import { type Piece, SAMPLE_RATE } from "../../../../engine/cartridge/sound/piece.ts";
import { digest } from "../../../files/digest.ts";
import { UserError } from "../../../user-error.ts";
import type { PackContext } from "../../context.ts";
import { manifestKey } from "../../manifest.ts";
import { decode } from "./decoders.ts";
import { loopInTags, loopInWav } from "./loop-marks.ts";

/** A file is held decoded while it plays. This many frames of stereo take 173 MB, and last 15 minutes at 48,000 Hz. */
export const MAX_FRAMES = 15 * 60 * 48_000;
/** From a telephone's rate, halved, to a studio's. A faster file costs more to play. */
const RATES = { least: 4000, most: 192_000 };
/** An MP3 file's header counts the encoder's padding too. */
const PADDING_SECONDS = 0.2;
/** How a page opens, with its version. Its flags follow. */
const OGG_PAGE = "OggS\0";
const LAST_PAGE_FLAG = 4;
const ID_DIGITS = 16;
const FORMATS = "WAV, Ogg Vorbis, Ogg Opus, MP3 or FLAC";

/** By the container and the codec that music-metadata finds in the bytes, whatever the file's name says. */
const CODECS: [description: RegExp, codec: Codec][] = [
  [/^WAVE/, "wav"],
  [/^Ogg Vorbis/, "vorbis"],
  [/^Ogg Opus/, "opus"],
  [/^(Ogg )?FLAC/, "flac"],
  [/^MPEG MPEG [\d.]+ Layer [23]/, "mp3"],
];

type Shape = Pick<SoundFile, "rate" | "channels" | "frames">;

export interface PackedAudio {
  /** By path. */
  pieces: Map<string, Piece>;
  /** Each file's bytes, by its id. */
  attachments: Map<string, Uint8Array>;
}

async function identify(bytes: Uint8Array, path: string): Promise<{ codec: Codec; metadata: IAudioMetadata }> {
  if (bytes.length === 0) throw new UserError(`${path} is empty.`);
  const metadata = await parseBuffer(bytes, undefined, { skipCovers: true, duration: true }).catch(() => undefined);
  const description = [metadata?.format.container, metadata?.format.codec].filter(Boolean).join(" ");
  const codec = CODECS.find(([pattern]) => pattern.test(description))?.[1];
  if (metadata && codec) return { codec, metadata };
  const what = description ? `holds ${description}` : "is damaged, or is no sound file";
  throw new UserError(`${path} ${what}; save it as ${FORMATS}.`);
}

function objection({ rate, channels, frames }: Shape): string | undefined {
  if (channels > 2) return `has ${channels} channels; save it in mono or stereo`;
  if (!(rate >= RATES.least && rate <= RATES.most))
    return `has a sample rate of ${rate} Hz; it must be from ${RATES.least} to ${RATES.most}`;
  const minutes = Number((MAX_FRAMES / rate / 60).toFixed(1));
  return frames > MAX_FRAMES ? `is longer than the limit of ${minutes} minutes at ${rate} Hz` : undefined;
}

async function measure(codec: Codec, bytes: Uint8Array, path: string): Promise<Shape> {
  let shape: Shape | undefined;
  try {
    for await (const { channelData, sampleRate: rate } of decode(codec, bytes)) {
      const channels = channelData.length;
      if (shape && (rate !== shape.rate || channels !== shape.channels)) {
        throw new UserError(`${path} changes its sample rate or its channels midway; save it again as one sound.`);
      }
      shape = { rate, channels, frames: (shape?.frames ?? 0) + channelData[0].length };
      const reason = objection(shape);
      if (reason) throw new UserError(`${path} ${reason}.`);
    }
  } catch (thrown) {
    if (thrown instanceof UserError) throw thrown;
    throw new UserError(`${path} cannot be decoded (${(thrown as Error).message}); save it again as ${FORMATS}.`);
  }
  if (!shape) throw new UserError(`${path} holds no sound: it is damaged, cut short or of no length.`);
  return shape;
}

/** An Ogg file does not state its length, but its last page says that it is the last. */
function lacksLastPage(bytes: Uint8Array): boolean {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return file.indexOf(OGG_PAGE) === 0 && (file[file.lastIndexOf(OGG_PAGE) + OGG_PAGE.length] & LAST_PAGE_FLAG) === 0;
}

async function readSoundFile(bytes: Uint8Array, path: string, warn: (sentence: string) => void): Promise<SoundFile> {
  const { codec, metadata } = await identify(bytes, path);
  const shape = await measure(codec, bytes, path);
  const { rate, frames } = shape;
  const [seconds, declared] = [frames / rate, metadata.format.duration ?? 0];
  if (seconds < declared - PADDING_SECONDS) {
    warn(
      `${path} is damaged or cut short: only ${seconds.toFixed(1)} of its ${declared.toFixed(1)} seconds can be played.`,
    );
  } else if (lacksLastPage(bytes)) warn(`${path} is cut short after ${seconds.toFixed(1)} seconds.`);
  const { start = 0, end = frames } = (codec === "wav" && loopInWav(bytes)) || loopInTags(metadata, rate);
  const isSound = start >= 0 && start < Math.min(end, frames);
  if (!isSound) warn(`${path} marks a loop that lies outside its ${frames} samples, so the whole file loops.`);
  const [loopStart, loopEnd] = isSound ? [start, Math.min(end, frames)] : [0, frames];
  return { id: digest(bytes).slice(0, ID_DIGITS), codec, ...shape, loopStart, loopEnd };
}

export async function packAudio({ files, settings }: PackContext): Promise<PackedAudio> {
  const packed: PackedAudio = { pieces: new Map(), attachments: new Map() };
  for (const [index, path] of settings.audio.entries()) {
    const { file, bytes } = await files.cachedAsync(["audio file", path], async () => {
      const bytes = files.read(path, manifestKey("audio", index));
      return { bytes, file: await readSoundFile(bytes, path, (sentence) => files.warn(sentence)) };
    });
    const length = Math.ceil((file.frames * SAMPLE_RATE) / file.rate);
    packed.pieces.set(path, { parts: [], length, mix: "sum", prepared: true, file });
    packed.attachments.set(file.id, bytes);
  }
  return packed;
}
