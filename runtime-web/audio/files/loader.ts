// Keeps the synth supplied with the samples of sound files. Short ones are decoded ahead, so that they are on time. Music
// is only downloaded ahead, and decoded as it starts: three minutes of it take 32 MB.
import type { SoundFile } from "../../../engine/cartridge/sound/file.ts";
import type { SamplesMessage } from "../messages.ts";
import type { LoadAttachment } from "./attachments.ts";
import { Decoders } from "./decoders.ts";

const SHORT_SECONDS = 10;
/** Beyond this, the files that were played longest ago are forgotten, and decoded again when they are next played. */
export const SAMPLE_BUDGET_BYTES = 128_000_000;

function bytesOf({ frames, channels }: SoundFile): number {
  return frames * channels * Int16Array.BYTES_PER_ELEMENT;
}

function isShort({ frames, rate }: SoundFile): boolean {
  return frames <= SHORT_SECONDS * rate;
}

export class FileLoader {
  private readonly decoders: Decoders;
  private readonly downloads = new Map<string, Promise<string>>();
  /** What the synth has or is being sent, by id. The file that was played longest ago comes first. */
  private readonly held = new Map<string, { file: SoundFile; whole: boolean }>();
  private listed: readonly SoundFile[] = [];

  constructor(
    private readonly load: LoadAttachment,
    private readonly post: (message: SamplesMessage) => void,
  ) {
    this.decoders = new Decoders(load);
  }

  /** Takes the game's files, and readies them one at a time, the shortest first. */
  async preload(files: readonly SoundFile[]): Promise<void> {
    this.listed = files;
    for (const id of this.downloads.keys()) if (!files.some((file) => file.id === id)) this.downloads.delete(id);
    for (const file of files.toSorted((a, b) => a.frames - b.frames)) {
      if (this.listed !== files) return;
      const fits = this.heldBytes() + bytesOf(file) <= SAMPLE_BUDGET_BYTES / 2;
      if (fits && isShort(file)) await this.want(file);
      // A failure is reported if the file is played.
      else await Promise.allSettled([this.decoders.start(file.codec), this.download(file)]);
    }
  }

  /** The file is about to be played. */
  async want(file: SoundFile): Promise<void> {
    const known = this.held.get(file.id);
    const entry = known ?? { file, whole: false };
    this.held.delete(file.id);
    this.held.set(file.id, entry);
    if (known) return;
    this.keepWithinBudget();
    let frame = 0;
    try {
      await this.decoders.decode(file, await this.download(file), (values) => {
        const count = values.length / file.channels;
        this.post({ file, frame, values });
        frame += count;
      });
      entry.whole = true;
    } catch (reason) {
      this.held.delete(file.id);
      console.warn("A sound file cannot be played:", reason);
    }
  }

  close(): void {
    this.listed = [];
    this.decoders.close();
  }

  private download({ id }: SoundFile): Promise<string> {
    const download = this.downloads.get(id) ?? this.load(id);
    this.downloads.set(id, download);
    download.catch(() => this.downloads.delete(id));
    return download;
  }

  private heldBytes(): number {
    return [...this.held.values()].reduce((total, { file }) => total + bytesOf(file), 0);
  }

  /** Music goes first, since an effect that has to be decoded again is late. */
  private keepWithinBudget(): void {
    for (const { file, whole } of [...this.held.values()].sort(
      (a, b) => Number(isShort(a.file)) - Number(isShort(b.file)),
    )) {
      if (!whole || this.heldBytes() <= SAMPLE_BUDGET_BYTES) continue;
      this.held.delete(file.id);
      this.post({ file });
    }
  }
}
