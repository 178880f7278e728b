import { Xorwow } from "../../../math/xorwow.ts";

const SEED = 42;
const RANDOM_WORDS = 6;
/** The random source's words, then the filter's two values. */
export const NOISE_STATE_SIZE = RANDOM_WORDS + 2;

/** White noise and the memory of the filter that colours it. One serves every note, each bringing its own state. */
export class Noise {
  lowPassed = 0;
  centred = 0;
  private readonly random = new Xorwow(SEED);
  private readonly first = new Float64Array(NOISE_STATE_SIZE);
  private drawn = new Float64Array(0);

  constructor() {
    this.store(this.first, 0);
  }

  /** Makes room for `draw(count)`, so that it need not allocate. */
  reserve(count: number): void {
    if (count > this.drawn.length) this.drawn = new Float64Array(count);
  }

  /** The next `count` values, from -1 to 1, in a buffer that the next call reuses. */
  draw(count: number): Float64Array {
    const { drawn, random } = this;
    for (let i = 0; i < count; i++) drawn[i] = 2 * random.unit() - 1;
    return drawn;
  }

  restart(): void {
    this.load(this.first, 0);
  }

  load(states: Float64Array, slot: number): void {
    const at = slot * NOISE_STATE_SIZE;
    for (let word = 0; word < RANDOM_WORDS; word++) this.random.state[word] = states[at + word];
    this.lowPassed = states[at + RANDOM_WORDS];
    this.centred = states[at + RANDOM_WORDS + 1];
  }

  store(states: Float64Array, slot: number): void {
    const at = slot * NOISE_STATE_SIZE;
    for (let word = 0; word < RANDOM_WORDS; word++) states[at + word] = this.random.state[word];
    states[at + RANDOM_WORDS] = this.lowPassed;
    states[at + RANDOM_WORDS + 1] = this.centred;
  }
}
