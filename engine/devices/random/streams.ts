// The streams of random numbers behind `math.random`, `math.rnd` and `math.perlin`.
import * as saved from "../../lua/schema.ts";
import { PerlinNoise } from "../../math/perlin.ts";
import { Xorwow } from "../../math/xorwow.ts";

/** Two streams, since `math.randomseed` must not affect `math.rnd`. */
export class Streams {
  readonly random: Xorwow;
  readonly rnd: Xorwow;

  constructor(seed: number) {
    const seeds = new Xorwow(seed);
    this.random = new Xorwow(seeds.next());
    this.rnd = new Xorwow(seeds.next());
  }
}

/** Noise that is shuffled at its first use, since most games have none. */
export class LazyNoise {
  private noise: PerlinNoise | undefined = undefined;

  constructor(readonly seed: number) {}

  at(x: number, y: number, z: number): number {
    this.noise ??= new PerlinNoise(new Xorwow(this.seed));
    return this.noise.at(x, y, z);
  }
}

/** A console's streams, which each start of a script seeds afresh. */
export class ScriptStreams {
  tick = new Streams(0);
  /** For `_draw(alpha)`, which runs as often as the display likes. */
  frame = new Streams(0);
  /** For a file's top level when it runs again after a save. */
  rerun = new Streams(0);
  noise = new LazyNoise(0);
  private tickSeed = 0;
  private readonly seeds: Xorwow;

  constructor(seed: number) {
    this.seeds = new Xorwow(seed);
    this.reseed();
  }

  reseed(): void {
    this.tickSeed = this.seeds.next();
    this.tick = new Streams(this.tickSeed);
    this.frame = new Streams(this.seeds.next());
    this.noise = new LazyNoise(this.seeds.next());
    this.rewindRerun();
  }

  /** A top level that runs again draws what it drew at the start, so that its values do not look edited. */
  rewindRerun(): void {
    this.rerun = new Streams(this.tickSeed);
  }
}

export const XORWOW = saved.fields<Xorwow>({ state: saved.numbers(Int32Array) }, { make: () => new Xorwow(0) });
export const NOISE = saved.converted(
  saved.number,
  (noise: LazyNoise) => noise.seed,
  (seed) => new LazyNoise(seed),
);
const STREAMS = saved.fields<Streams>({ random: XORWOW, rnd: XORWOW });
export const SCRIPT_STREAMS = saved.fields<ScriptStreams>({
  seeds: XORWOW,
  tickSeed: saved.number,
  tick: STREAMS,
  frame: saved.view(STREAMS),
  noise: NOISE,
  // A save rewinds it before it is used.
  rerun: saved.cache,
});
