// Two things must be known before a piece can stream. Its noise runs from note to note in written order, so notes that
// overlap need to be told where theirs starts. And a sequence's tracks are made equally loud, which takes a pass over
// each. The packer does both ahead of time; for a piece made while a game runs, the mixer does them in slices.
import { NOTE_LENGTH, NOTE_PITCH, NOTE_SIZE, type PackedSound, type Piece } from "../../../cartridge/sound/piece.ts";
import { NOISE_STATE_SIZE } from "./noise.ts";
import { Oscillator } from "./oscillator.ts";
import { PartStream } from "./part-stream.ts";
import { BLOCK } from "./signal.ts";

/** A root mean square below this is silence. */
const SILENT = 0.001;

/** Finds where the noise of each note of a part starts. */
class NoisePass {
  private rank = 0;
  private position = 0;

  constructor(
    private readonly stream: PartStream,
    private readonly oscillator: Oscillator,
  ) {
    const { part, tone } = stream;
    if (!tone.noisy) return;
    part.noiseStates = new Float64Array(part.noiseOrder.length * NOISE_STATE_SIZE);
    oscillator.noise.restart();
    if (part.noiseOrder.length > 0) oscillator.noise.store(part.noiseStates, part.noiseOrder[0]);
  }

  /** Works through one block, and says what that cost: 0 when nothing was left. */
  step(): number {
    const { oscillator, rank, position } = this;
    const { tone, part } = this.stream;
    const { notes, noiseOrder, noiseStates } = part;
    if (!tone.noisy || rank + 1 >= noiseOrder.length) return 0;
    const note = noiseOrder[rank];
    const count = Math.min(BLOCK, notes[note * NOTE_SIZE + NOTE_LENGTH] - position) | 0;
    // Until this note is through, the next one's slot holds the state so far.
    oscillator.noise.load(noiseStates, position === 0 ? note : noiseOrder[rank + 1]);
    oscillator.pitch = notes[note * NOTE_SIZE + NOTE_PITCH];
    oscillator.run(tone, position, count);
    oscillator.noise.store(noiseStates, noiseOrder[rank + 1]);
    this.position = count < BLOCK ? 0 : position + count;
    if (count < BLOCK) this.rank++;
    return 1;
  }
}

/** Measures how loud a part is. */
class LoudnessPass {
  squares = 0;
  private position = 0;
  private readonly block = new Float64Array(BLOCK);

  constructor(readonly stream: PartStream) {}

  step(): number {
    const { block, stream } = this;
    const count = Math.min(BLOCK, stream.part.length - this.position) | 0;
    if (count === 0 || stream.part.notes.length === 0) return 0;
    const sounded = stream.add(block, 0, this.position, count);
    for (let i = 0; i < count; i++) {
      this.squares += block[i] * block[i];
      block[i] = 0;
    }
    this.position += count;
    return Math.max(sounded, 1);
  }
}

export class Preparation {
  private readonly passes: (NoisePass | LoudnessPass)[];
  private readonly loudness: LoudnessPass[];
  private current = 0;

  constructor(
    readonly piece: Piece,
    oscillator: Oscillator,
  ) {
    for (const part of piece.parts) part.gain = 1;
    const streams = piece.parts.map((part) => new PartStream(part, oscillator));
    this.loudness = piece.mix === "balanced" ? streams.map((stream) => new LoudnessPass(stream)) : [];
    this.passes = [...streams.map((stream) => new NoisePass(stream, oscillator)), ...this.loudness];
  }

  /** Does about as much work as `blocks` blocks of one note, or all that is left. Says how much it did. */
  advance(blocks: number): number {
    let spent = 0;
    while (spent < blocks && this.current < this.passes.length) {
      const cost = this.passes[this.current].step();
      if (cost === 0) this.current++;
      spent += cost;
    }
    if (this.current === this.passes.length) this.finish();
    return spent;
  }

  private finish(): void {
    const levels = this.loudness.map(({ squares, stream }) => Math.sqrt(squares / Math.max(stream.part.length, 1)));
    const total = levels.reduce((sum, level) => sum + level, 0);
    levels.forEach((level, track) => {
      const evened = level > SILENT ? total / (levels.length * level) : 1;
      this.piece.parts[track].gain = total > SILENT ? evened : 1 / levels.length;
    });
    this.piece.prepared = true;
  }
}

export function prepare(piece: Piece): void {
  if (!piece.prepared) new Preparation(piece, new Oscillator()).advance(Number.POSITIVE_INFINITY);
}

/** Do this to a cartridge that is going to a page, so that its music starts on time. */
export function prepareSound({ effects, sequences }: PackedSound): void {
  for (const piece of [...effects, ...sequences]) prepare(piece);
}
