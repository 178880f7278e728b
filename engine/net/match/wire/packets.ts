// The two packets of a match. They repeat what the other side has not acknowledged, so none needs sending again.
// One that has grown too long goes as a message instead, and then counts as acknowledged.
import { ByteReader, ByteWriter, NO_BYTES } from "./bytes.ts";

/** The authority sends the hash of ticks whose number is a multiple of this. A busy server leaves some out. */
export const HASH_EVERY = 20;
/** A packet names a moment on the client's clock by its milliseconds, modulo this. */
export const STAMP_RANGE = 2 ** 14;
/** No packet or message may cover more: it is how much input the authority keeps. */
export const MOST_TICKS_BEHIND = 900;
/** A client with more samples than this still unused is told to connect afresh. */
export const MOST_SAMPLES = 64;
/** Everything but a screen's remapping, its keys' labels and its page's messages is far shorter. */
export const MOST_SAMPLE_BYTES = 16 * 1024;
/** Longer than this, it is sent as a message, rather than repeated 60 times a second. */
export const LONGEST_REPEATED_BYTES = 600;

/** What one screen did in one tick. `tick` is the tick that it is meant for, and also its name. */
export interface Sample {
  tick: number;
  input: Uint8Array;
}

/** From a client. */
export interface Inputs {
  /** The last confirmed tick that has arrived. */
  heard: number;
  /** The tick that the client was playing. */
  tick: number;
  stamp: number;
  /** The samples follow this one, which the authority is known to have. */
  after: number;
  samples: Sample[];
}

export interface ConfirmedTick {
  input: Uint8Array;
  /** The low 32 bits of the hash of the state after it: see `HASH_EVERY`. */
  hash?: number;
}

/** The slowest of the client's latest packets. Times are milliseconds. */
export interface Echo {
  stamp: number;
  /** When its input arrived, on the match's clock: tick n is played at n sixtieths of a second. */
  arrival: number;
  /** How long the authority has had it. */
  held: number;
}

/** From the authority. */
export interface Confirmation {
  /** The number of the first of `ticks`. */
  first: number;
  ticks: ConfirmedTick[];
  /** The client's last sample to have arrived, and the last that was played in or before these ticks. */
  received: number;
  used: number;
  echo?: Echo;
}

export function writeInputs({ heard, tick, stamp, after, samples }: Inputs): Uint8Array {
  const out = new ByteWriter()
    .number(heard)
    .number(Math.max(0, tick - heard))
    .number(stamp)
    .number(after);
  let previous = after;
  for (const sample of samples) {
    out.number(sample.tick - previous - 1).run(sample.input);
    previous = sample.tick;
  }
  return out.finish();
}

/** Like `readConfirmation`, it throws a `RangeError` for bytes that are something else. */
export function readInputs(packet: Uint8Array): Inputs {
  const bytes = new ByteReader(packet);
  const heard = bytes.number();
  const [tick, stamp, after] = [heard + bytes.number(), bytes.number(), bytes.number()];
  const samples: Sample[] = [];
  while (!bytes.done) {
    if (samples.length >= MOST_SAMPLES) throw new RangeError("There are too many samples.");
    samples.push({ tick: (samples.at(-1)?.tick ?? after) + bytes.number() + 1, input: bytes.run() });
  }
  return { heard, tick, stamp, after, samples };
}

/** Ticks with no input take no room. */
export function writeConfirmation({ first, ticks, received, used, echo }: Confirmation): Uint8Array {
  const out = new ByteWriter()
    .number(first)
    .number(ticks.length)
    .number(used)
    .number(received - used);
  if (echo)
    out
      .number(echo.held + 1)
      .number(echo.stamp)
      .number(echo.arrival);
  else out.number(0);
  for (let at = 0; at < ticks.length; at++) if ((first + at) % HASH_EVERY === 0) out.number((ticks[at].hash ?? -1) + 1);
  for (let at = 0; at < ticks.length; at++) if (ticks[at].input.length > 0) out.number(at).run(ticks[at].input);
  return out.finish();
}

export function readConfirmation(packet: Uint8Array): Confirmation {
  const bytes = new ByteReader(packet);
  const [first, count, used] = [bytes.number(), bytes.number(), bytes.number()];
  const [received, held] = [used + bytes.number(), bytes.number() - 1];
  const echo = held < 0 ? undefined : { held, stamp: bytes.number(), arrival: bytes.number() };
  if (count > MOST_TICKS_BEHIND) throw new RangeError("There are too many ticks.");
  const ticks: ConfirmedTick[] = [];
  for (let tick = first; tick < first + count; tick++) {
    const hash = tick % HASH_EVERY === 0 ? bytes.number() - 1 : -1;
    ticks.push({ input: NO_BYTES, hash: hash < 0 ? undefined : hash });
  }
  while (!bytes.done) {
    const tick = ticks.at(bytes.number());
    if (!tick) throw new RangeError("There is no such tick.");
    tick.input = bytes.run();
  }
  return { first, ticks, received, used, echo };
}

export function shortHash(hash: number): number {
  return hash % 2 ** 32;
}
