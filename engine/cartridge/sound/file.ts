// A recorded sound, as the cartridge knows it. That is all that a run depends on. The file's bytes are an attachment,
// which only a host that makes sound ever loads.

/** Each has a decoder of its own, and a game ships only those that it needs. */
export type Codec = "wav" | "vorbis" | "opus" | "mp3" | "flac";

export interface SoundFile {
  /** The name of its attachment, which is a digest of its bytes. */
  id: string;
  codec: Codec;
  /** Frames a second. A frame is one sample of each channel. */
  rate: number;
  /** 1 or 2. */
  channels: number;
  frames: number;
  /** What a loop repeats, in frames: the whole file unless it marks a part. The end is not included. */
  loopStart: number;
  loopEnd: number;
}

/** The name of the attachment that holds a codec's decoder: a worker's script, compressed with zlib. */
export function decoderName(codec: Codec): string {
  return `decoder-${codec}`;
}
