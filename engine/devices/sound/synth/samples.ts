import type { SoundFile } from "../../../cartridge/sound/file.ts";

/** A sound file's samples, which arrive in order while it may already be playing. */
export class Samples {
  /** The channels in turn. */
  readonly values: Int16Array;
  /** How many frames have arrived. */
  ready = 0;

  constructor(readonly file: SoundFile) {
    this.values = new Int16Array(file.frames * file.channels);
  }

  /** Takes the values from `frame` on. A browser's own decoder may give a few more than the packer counted. */
  put(frame: number, values: Int16Array): void {
    const { channels, frames } = this.file;
    if (frame >= frames) return;
    this.values.set(values.subarray(0, (frames - frame) * channels), frame * channels);
    this.ready = Math.max(this.ready, Math.min(frame + values.length / channels, frames));
  }
}

export class SampleStore {
  private readonly byId = new Map<string, Samples>();

  of(file: SoundFile): Samples {
    const samples = this.byId.get(file.id) ?? new Samples(file);
    this.byId.set(file.id, samples);
    return samples;
  }

  /** A sound that is playing the file keeps its samples. */
  forget({ id }: SoundFile): void {
    this.byId.delete(id);
  }
}
