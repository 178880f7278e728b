// The limit on Lua's memory. It must be passed at the same point in every browser, so JavaScript's heap is not asked.
// Instead, code that allocates counts `room` down by an estimate, and when none is left a census adds up all that the
// game can still reach. For most games that is a millisecond or two in every few hundred megabytes of garbage.
//
// On the compiled tier, locals are JavaScript's variables, which a census cannot reach. So it stays open for a while,
// and each function that has a loop which allocates shows its own, once (translate/allocations.ts).
//
// When a census comes depends on how often the game was drawn, and on whether it was loaded from a state. So passing
// the limit stops the game: if `pcall` could catch the error, those things would change a run.
import { inMegabytes } from "../cartridge/limits.ts";
import { fatalError } from "./errors.ts";
import * as saved from "./schema.ts";
import type { LuaValue } from "./values.ts";

/** Allocations between two censuses: what is left of the limit, but within these shares of it. */
const LEAST_ROOM = 1 / 8;
const MOST_ROOM = 1 / 2;
/** A census stays open for this many calls from the host, so that coroutines get their turn. */
const CALLS_OPEN = 120;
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
  private untilLook = CENSUS_BATCH;

  constructor(
    private readonly heap: Heap,
    private readonly made: Float64Array,
    private readonly limit: number,
  ) {
    heap.addRoots(this);
  }

  /** Takes a Lua value, or an object of the tier's own. */
  add(value: unknown): void {
    if (--this.untilLook === 0) {
      this.untilLook = CENSUS_BATCH;
      this.heap.checkTime();
    }
    if (typeof value === "number") this.bytes += value === (value | 0) ? 0 : FRACTION_BYTES;
    else if (typeof value === "string") this.addString(value.length);
    else if ((typeof value === "object" && value !== null) || typeof value === "function") {
      const { size } = this.seen;
      if (this.seen.add(value).size > size) this.waiting.push(value);
    }
  }

  /** Counts all that these values and the earlier ones reach, but no further than the limit. */
  exceeds(values: readonly unknown[]): boolean {
    for (const value of values) this.add(value);
    while (this.waiting.length > 0 && this.bytes <= this.limit) {
      this.heap.addContents(this.waiting.pop() as object, this);
    }
    return this.bytes > this.limit;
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
  private censuses = 0;
  private census: Census | undefined = undefined;
  private callsLeft = 0;
  private roomAtCall = 0;
  private readonly made = bytesByLength();
  /** The lengths of some strings that were lately joined, and not since. */
  private readonly growing = new Int32Array(251);

  constructor(
    private readonly heap: Heap,
    private readonly limit: number,
  ) {
    this.room = this.roomAfter(0);
  }

  /** Going back to an earlier tick takes back what was allocated since. */
  get state(): saved.State {
    return { memory: [this, saved.fields<object>({ room: saved.number }, { partial: true })] };
  }

  /** A call from the host begins. */
  beginCall(): void {
    this.roomAtCall = this.room;
    this.urgent = 0;
    if (this.open !== 0 && --this.callsLeft === 0) this.close();
  }

  /** Counts a string that has just been made, of which `fresh` bytes are new. It may throw. */
  addString(length: number, fresh = length): void {
    this.room -= fresh;
    if (length < LONG_STRING_BYTES) return;
    this.noteString(length);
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
    this.takeCensus([], isHeavy);
  }

  /** Adds a function's variables to the open census, and gives its number. */
  show(values: readonly LuaValue[]): number {
    const census = this.census as Census;
    // Some of what was counted earlier may be garbage by now, so it takes a new census to be sure.
    if (census.exceeds(values)) this.takeCensus(values, this.urgent !== 0);
    else this.room = Math.min(this.room, this.roomAfter(census.bytes));
    return this.open;
  }

  private takeCensus(values: readonly LuaValue[], isUrgent: boolean): void {
    this.close();
    this.room = this.roomAtCall = this.roomAfter(this.limit);
    const census = new Census(this.heap, this.made, this.limit);
    if (census.exceeds(values)) throw fatalError(`not enough memory (the limit is ${inMegabytes(this.limit)})`);
    this.census = census;
    this.open = ++this.censuses;
    this.urgent = isUrgent ? this.open : 0;
    this.callsLeft = CALLS_OPEN;
    this.room = this.roomAtCall = this.roomAfter(census.bytes);
  }

  private roomAfter(held: number): number {
    const { limit } = this;
    return Math.min(Math.max(limit - held, limit * LEAST_ROOM), limit * MOST_ROOM) | 0;
  }

  private close(): void {
    this.census = undefined;
    this.open = this.urgent = 0;
  }
}
