// Two things must be known before a piece can stream. Its noise runs from note to note in written order, so notes that
// overlap need to be told where theirs starts. And a sequence's tracks are made equally loud, which takes a pass over
// each. The packer does both ahead of time; for a piece made while a game runs, the mixer does them in slices.
// Music does not wait for that. It starts on a loudness measured at a few places, which the full pass then corrects.
import { NOTE_LENGTH, NOTE_PITCH, NOTE_SIZE, type PackedSound, type Piece } from "../../../cartridge/sound/piece.ts";
import { NOISE_STATE_SIZE } from "./noise.ts";
import { Oscillator } from "./oscillator.ts";
import { PartStream } from "./part-stream.ts";
import { BLOCK } from "./signal.ts";

/** A root mean square below this is silence. */
const SILENT = 0.001;
/** Blocks of each part that an estimate listens to. For generated music, that puts a track within 2 dB or so. */
const ESTIMATE_BLOCKS = 256;
/** Its multiples fall evenly between 0 and 1 and never repeat, so the blocks cannot all land on the beat. */
const GOLDEN_FRACTION = 0.618034;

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

/** Measures how loud a part is, from all of it or from about `blocks` blocks that are spread over it. */
class LoudnessPass {
  private squares = 0;
  private samples = 0;
  private steps = 0;
  /** Samples of which one block is heard. */
  private readonly stride: number;
  private readonly block = new Float64Array(BLOCK);

  constructor(
    private readonly stream: PartStream,
    blocks = Number.POSITIVE_INFINITY,
  ) {
    this.stride = Math.max(Math.floor(stream.part.length / blocks), BLOCK);
  }

  /** The root mean square. */
  get level(): number {
    return Math.sqrt(this.squares / Math.max(this.samples, 1));
  }

  step(): number {
    const { block, stream, stride, steps } = this;
    const position = (steps * stride + ((steps * GOLDEN_FRACTION) % 1) * (stride - BLOCK)) | 0;
    const count = Math.min(BLOCK, stream.part.length - position) | 0;
    if (count <= 0 || stream.part.notes.length === 0) return 0;
    const sounded = stream.add(block, 0, position, count);
    for (let i = 0; i < count; i++) {
      this.squares += block[i] * block[i];
      block[i] = 0;
    }
    this.samples += count;
    this.steps++;
    return Math.max(sounded, 1);
  }
}

/** Gives each part the gain that brings it to the mean of their levels. */
function balance({ parts }: Piece, passes: readonly LoudnessPass[]): void {
  const total = passes.reduce((sum, { level }) => sum + level, 0);
  passes.forEach(({ level }, track) => {
    const evened = level > SILENT ? total / (passes.length * level) : 1;
    parts[track].gain = total > SILENT ? evened : 1 / passes.length;
  });
}

export function isPlayable({ prepared, estimated }: Piece): boolean {
  return prepared || estimated === true;
}

export class Preparation {
  private readonly passes: (NoisePass | LoudnessPass)[];
  private readonly estimates: LoudnessPass[];
  private readonly loudness: LoudnessPass[];
  /** Of copies of the parts, since the piece itself may be playing. */
  private readonly streams: PartStream[];
  private current = 0;

  /** `sliced` says that the work will be spread out, so that an estimate is worth having first. */
  constructor(
    readonly piece: Piece,
    oscillator: Oscillator,
    sliced: boolean,
  ) {
    const newStreams = (): PartStream[] => piece.parts.map((part) => new PartStream({ ...part, gain: 1 }, oscillator));
    const isBalanced = piece.mix === "balanced";
    this.streams = newStreams();
    this.estimates =
      isBalanced && sliced ? newStreams().map((stream) => new LoudnessPass(stream, ESTIMATE_BLOCKS)) : [];
    this.loudness = isBalanced ? this.streams.map((stream) => new LoudnessPass(stream)) : [];
    this.passes = [
      ...this.estimates,
      ...this.streams.map((stream) => new NoisePass(stream, oscillator)),
      ...this.loudness,
    ];
  }

  /** Does about as much work as `blocks` blocks of one note, or all that is left. Says how much it did. */
  advance(blocks: number): number {
    const { piece, passes, estimates } = this;
    let spent = 0;
    while (spent < blocks && this.current < passes.length) {
      const cost = passes[this.current].step();
      spent += cost;
      if (cost > 0 || ++this.current !== estimates.length) continue;
      balance(piece, estimates);
      piece.estimated = true;
    }
    if (this.current === passes.length) this.finish();
    return spent;
  }

  private finish(): void {
    const { piece } = this;
    for (const [index, { part }] of this.streams.entries()) piece.parts[index].noiseStates = part.noiseStates;
    balance(piece, this.loudness);
    piece.prepared = true;
  }
}

export function prepare(piece: Piece): void {
  if (!piece.prepared) new Preparation(piece, new Oscillator(), false).advance(Number.POSITIVE_INFINITY);
}

/** Do this to a cartridge that is going to a page, so that its music starts on time. */
export function prepareSound({ effects, sequences }: PackedSound): void {
  for (const piece of [...effects, ...sequences]) prepare(piece);
}
