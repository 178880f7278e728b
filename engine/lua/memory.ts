// The limit on Lua's memory. It must be passed at the same point in every browser, so JavaScript's heap is not asked.
// Instead, code that allocates counts `room` down by an estimate, and when none is left a census adds up all that the
// game can still reach. Far from the limit it is spread over many calls, so that a large world drops no frame for it.
//
// On the compiled tier, locals are JavaScript's variables, which a census cannot reach. So it stays open for a while,
// and each function that has a loop which allocates shows its own, once (translate/allocations.ts).
//
// When a census comes depends on how often the game was drawn, and on whether it was loaded from a state. So passing
// the limit stops the game: if `pcall` could catch the error, those things would change a run.
import { inMegabytes } from "../cartridge/limits.ts";
import { fatalError } from "./errors.ts";
import type { LuaValue } from "./values.ts";

/** Allocations between two censuses: what is left of the limit, but within these shares of it. */
const LEAST_ROOM = 1 / 8;
const MOST_ROOM = 1 / 2;
/** A census stays open for this many calls from the host, so that coroutines get their turn. */
const CALLS_OPEN = 120;
/** A census that is spread out takes this many values at each call, and one more for every so many bytes allocated. */
const LEAST_STEP = 500;
const BYTES_PER_VALUE = 256;
/** A shorter string counts at each place that holds it. */
export const LONG_STRING_BYTES = 128;
/** What a JavaScript engine takes to note that two strings are joined. */
export const JOIN_BYTES = 32;
/** A number that is no small integer may be an object of its own. */
export const FRACTION_BYTES = 16;
const LENGTH_CLASSES = 4096;
/** Values between two looks at the clock. */
const CENSUS_BATCH = 50_000;

/** What an object's contents are added to. */
export type Tally = Pick<Census, "bytes" | "add">;

/** What a census needs of a tier. */
export interface Heap {
  /** Adds all that the game can reach from outside any function. */
  addRoots(census: Census): void;
  /** Adds the size of an object, and all that it holds. */
  addContents(object: object, census: Tally): void;
  checkTime(): void;
}

/**
 * JavaScript cannot tell one string from an equal one, so a thousand places that hold the same long string look like a
 * thousand strings. But no more can be held than were made. Both are summed by length, and the lesser sum counts.
 */
function bytesByLength(): Float64Array {
  return new Float64Array(LENGTH_CLASSES);
}

export class Census {
  bytes = 0;
  readonly held = bytesByLength();
  private readonly seen = new Set<object>();
  private readonly waiting: object[] = [];
  private values = 0;

  constructor(
    private readonly heap: Heap,
    private readonly made: Float64Array,
    private readonly buffers: WeakMap<object, number>,
    private readonly limit: number,
  ) {
    heap.addRoots(this);
  }

  /** Takes a Lua value, or an object of the tier's own. */
  add(value: unknown): void {
    this.count();
    if (typeof value === "number") this.bytes += value === (value | 0) ? 0 : FRACTION_BYTES;
    else if (typeof value === "string") this.addString(value.length);
    else if ((typeof value === "object" && value !== null) || typeof value === "function") this.waiting.push(value);
  }

  /** Goes on for about so many values, but no further than the limit. Gives whether it has come to an end. */
  advance(values: number): boolean {
    const { waiting, seen } = this;
    const end = this.values + values;
    while (waiting.length > 0 && this.bytes <= this.limit) {
      if (this.values >= end) return false;
      this.count();
      const object = waiting.pop() as object;
      const { size } = seen;
      if (seen.add(object).size === size) continue;
      this.bytes += this.buffers.get(object) ?? 0;
      this.heap.addContents(object, this);
    }
    return true;
  }

  /** Counts all that these values and the earlier ones reach, but no further than the limit. */
  exceeds(values: readonly unknown[]): boolean {
    for (const value of values) this.add(value);
    this.advance(Number.POSITIVE_INFINITY);
    return this.bytes > this.limit;
  }

  private count(): void {
    if (++this.values % CENSUS_BATCH === 0) this.heap.checkTime();
  }

  private addString(length: number): void {
    if (length < LONG_STRING_BYTES) this.bytes += length;
    else {
      const at = length % LENGTH_CLASSES;
      this.bytes += Math.max(Math.min(length, this.made[at] - this.held[at]), 0);
      this.held[at] += length;
    }
  }
}

export class Memory {
  /** Bytes that may be allocated before the next census. */
  room = 0;
  /** The number of the census that is open, or 0. */
  open = 0;
  /**
   * The same, but only during a call from the host that has allocated much. Outside coroutines, locals last no longer
   * than their call, and showing them makes the JIT compile a function again.
   */
  urgent = 0;
  /** The most that the game held when `room` was last set, and what that was set to. */
  private held = 0;
  private granted = 0;
  /** Whether the open census has yet to come to its end. */
  private isSpread = false;
  private censuses = 0;
  private census: Census | undefined = undefined;
  private callsLeft = 0;
  private roomAtCall = 0;
  private readonly made = bytesByLength();
  /** The bytes outside Lua that each handle keeps alive. */
  private readonly buffers = new WeakMap<object, number>();
  /** The lengths of some strings that were lately joined, and not since. */
  private readonly growing = new Int32Array(251);

  constructor(
    private readonly heap: Heap,
    private readonly limit: number,
  ) {
    this.grant(0);
  }

  /** A call from the host begins. */
  beginCall(): void {
    const allocated = this.roomAtCall - this.room;
    this.roomAtCall = this.room;
    this.urgent = 0;
    const { census } = this;
    if (!census) return;
    if (this.isSpread) {
      if (!census.advance(LEAST_STEP + allocated / BYTES_PER_VALUE)) return;
      this.isSpread = false;
      // It may have missed what was allocated while it went on.
      this.grant(census.bytes + this.granted - this.room);
    } else if (--this.callsLeft === 0) this.close();
  }

  /** Counts a string that has just been made, of which `fresh` bytes are new. It may throw. */
  addString(length: number, fresh = length): void {
    this.room -= fresh;
    if (length < LONG_STRING_BYTES) return;
    this.noteString(length);
    this.check();
  }

  /** Counts the buffers that were made for a new handle. It may throw. */
  addBuffers(handle: object, bytes: number): void {
    this.buffers.set(handle, bytes);
    this.room -= bytes;
    this.check();
  }

  /** Lets a census count a string that came with a saved state. */
  noteString(length: number): void {
    this.made[length % LENGTH_CLASSES] += length;
  }

  /** Counts a string that was joined from two. In `text = text .. piece`, only the piece is new. It may throw. */
  addJoined(longer: number, shorter: number): void {
    const { growing } = this;
    const length = longer + shorter;
    const grows = growing[longer % growing.length] === longer;
    if (grows) growing[longer % growing.length] = 0;
    growing[length % growing.length] = length;
    this.addString(length, JOIN_BYTES + (grows ? shorter : length));
  }

  /** Stops the game if the limit has been passed. */
  check(): void {
    if (this.room >= 0) return;
    const isHeavy = this.urgent !== 0 || this.roomAtCall - this.room >= (this.limit * LEAST_ROOM) / 2;
    const most = this.held + this.granted - this.room;
    if (isHeavy || this.isSpread || most > this.limit * (1 - LEAST_ROOM)) this.takeCensus([], isHeavy);
    else {
      this.begin(false);
      this.isSpread = true;
      this.grant(most);
    }
  }

  /** Adds a function's variables to the open census, and gives its number. */
  show(values: readonly LuaValue[]): number {
    const census = this.census as Census;
    if (this.isSpread) for (const value of values) census.add(value);
    // Some of what was counted earlier may be garbage by now, so it takes a new census to be sure.
    else if (census.exceeds(values)) this.takeCensus(values, this.urgent !== 0);
    else if (census.bytes > this.held) this.grant(census.bytes + this.granted - this.room);
    return this.open;
  }

  private takeCensus(values: readonly LuaValue[], isUrgent: boolean): void {
    const census = this.begin(isUrgent);
    const isFull = census.exceeds(values);
    this.grant(census.bytes);
    if (!isFull) return;
    this.close();
    throw fatalError(`not enough memory (the limit is ${inMegabytes(this.limit)})`);
  }

  private begin(isUrgent: boolean): Census {
    this.close();
    this.census = new Census(this.heap, this.made, this.buffers, this.limit);
    this.open = ++this.censuses;
    this.urgent = isUrgent ? this.open : 0;
    this.callsLeft = CALLS_OPEN;
    return this.census;
  }

  private grant(held: number): void {
    const { limit } = this;
    this.held = held;
    this.granted = Math.min(Math.max(limit - held, limit * LEAST_ROOM), limit * MOST_ROOM) | 0;
    this.room = this.roomAtCall = this.granted;
  }

  private close(): void {
    this.census = undefined;
    this.isSpread = false;
    this.open = this.urgent = 0;
  }
}
