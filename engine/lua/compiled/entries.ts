// A table's keys that are neither strings nor in its list, in the order in which they came. A Map would do, but games
// make many small sets, such as a cell's occupants or what a search has visited, and a Map is slow to make and to grow.
// So few keys are simply searched, and only many get an index.
import { MAX_TABLE_ENTRIES } from "../../cartridge/limits.ts";
import { tableTooLarge } from "../errors.ts";
import type { Visitor } from "../lua.ts";
import type { LuaValue } from "../values.ts";

/** Up to this many slots, two for each key, searching beats hashing. */
const MAX_SEARCHED = 32;
/** After compacting, the slots may be up to this many times those in use. */
const MAX_SPARE = 4;
const ABSENT = -1;
/** 2^32 over the golden ratio, which spreads keys that are evenly spaced. */
const SPREAD = 0x9e3779b1 | 0;

function isWhole(key: LuaValue): key is number {
  return typeof key === "number" && (key | 0) === key;
}

export class Entries {
  size = 0;
  /** Each key and then its value. Both are nil where one was deleted, and from `used` on. */
  private slots: LuaValue[] = [undefined, undefined, undefined, undefined, undefined, undefined, undefined, undefined];
  private used = 0;
  /** Where whole numbers are, by open addressing: unlike a Map, the JIT can inline it. It is at most half full. */
  private wholes: number[] | null = null;
  /** Where the other keys are. */
  private positions: Map<LuaValue, number> | null = null;
  /** Where `following` found its key. */
  private cursor = 0;
  /** What `keys` last gave, until a key comes or goes. */
  private listed: LuaValue[] | null = null;

  /** From what `pairs` gives, or null if that is nothing. */
  static from(pairs: readonly LuaValue[]): Entries | null {
    if (pairs.length === 0) return null;
    const entries = new Entries();
    for (let at = 0; at < pairs.length; at += 2) entries.set(pairs[at], pairs[at + 1]);
    return entries;
  }

  /** Each key and then its value. */
  pairs(): LuaValue[] {
    const slots = this.slots.slice(0, this.used);
    return slots.length === 2 * this.size ? slots : slots.filter((slot) => slot !== undefined);
  }

  get(key: LuaValue): LuaValue {
    const at = this.find(key);
    return at === ABSENT ? undefined : this.slots[at + 1];
  }

  /** As `get`, for a walk: the key is likely to be the one after the last that was asked for. */
  following(key: LuaValue): LuaValue {
    let at = this.cursor + 2;
    if (at >= this.used) at = 0;
    if (this.slots[at] !== key) at = this.find(key);
    if (at === ABSENT) return undefined;
    this.cursor = at;
    return this.slots[at + 1];
  }

  /** Neither may be nil. */
  set(key: LuaValue, value: LuaValue): void {
    const found = this.find(key);
    if (found !== ABSENT) {
      this.slots[found + 1] = value;
      return;
    }
    if (this.size >= MAX_TABLE_ENTRIES) throw tableTooLarge();
    this.listed = null;
    if (this.used >= MAX_SEARCHED && (this.used === MAX_SEARCHED || this.used > 4 * this.size)) this.compact();
    const { slots, used } = this;
    slots[used] = key;
    slots[used + 1] = value;
    this.used = used + 2;
    this.size++;
    if (used === MAX_SEARCHED) this.indexAll();
    else if (used > MAX_SEARCHED) this.index(key, used);
  }

  delete(key: LuaValue): void {
    const at = this.find(key);
    if (at === ABSENT) return;
    this.listed = null;
    this.slots[at] = undefined;
    this.slots[at + 1] = undefined;
    if (--this.size === 0 && this.used <= MAX_SEARCHED) this.used = 0;
    if (!isWhole(key)) this.positions?.delete(key);
  }

  keys(): readonly LuaValue[] {
    this.listed ??= this.list();
    this.cursor = this.used;
    return this.listed;
  }

  private list(): LuaValue[] {
    if (this.used > MAX_SEARCHED && this.used > 8 * this.size) this.compact();
    const { slots, used } = this;
    const keys = new Array<LuaValue>(this.size);
    for (let at = 0, count = 0; at < used; at += 2) if (slots[at] !== undefined) keys[count++] = slots[at];
    return keys;
  }

  forEach(visit: Visitor): void {
    for (const key of this.keys()) {
      const value = this.following(key);
      if (value !== undefined) visit(value, key);
    }
  }

  private find(key: LuaValue): number {
    if (this.used > MAX_SEARCHED) return isWhole(key) ? this.findWhole(key) : (this.positions?.get(key) ?? ABSENT);
    const { slots, used } = this;
    // The loop is written twice, since comparing is only fast where the JIT has seen one type.
    if (typeof key === "object") {
      for (let at = 0; at < used; at += 2) {
        const held = slots[at];
        if (held !== undefined && held === key) return at;
      }
    } else if (key !== undefined) {
      for (let at = 0; at < used; at += 2) {
        const held = slots[at];
        if (held !== undefined && held === key) return at;
      }
    }
    return ABSENT;
  }

  private findWhole(key: number): number {
    const { wholes, slots } = this;
    if (wholes === null) return ABSENT;
    const mask = wholes.length - 1;
    for (let bucket = Math.imul(key, SPREAD) >>> Math.clz32(mask); ; bucket = (bucket + 1) & mask) {
      const at = wholes[bucket];
      if (at === ABSENT) return ABSENT;
      const held = slots[at];
      if (held !== undefined && held === key) return at;
    }
  }

  private index(key: LuaValue, at: number): void {
    if (!isWhole(key)) {
      this.positions ??= new Map();
      this.positions.set(key, at);
    } else if (this.wholes === null || this.used > this.wholes.length) this.indexWholes();
    else this.indexWhole(this.wholes, key, at);
  }

  private indexWhole(wholes: number[], key: number, at: number): void {
    const mask = wholes.length - 1;
    let bucket = Math.imul(key, SPREAD) >>> Math.clz32(mask);
    while (wholes[bucket] !== ABSENT) bucket = (bucket + 1) & mask;
    wholes[bucket] = at;
  }

  private indexWholes(): void {
    const { slots, used } = this;
    const wholes = new Array<number>(2 << (31 - Math.clz32(used))).fill(ABSENT);
    for (let at = 0; at < used; at += 2) if (isWhole(slots[at])) this.indexWhole(wholes, slots[at] as number, at);
    this.wholes = wholes;
  }

  private indexAll(): void {
    let hasWholes = false;
    for (let at = 0; at < this.used; at += 2) {
      const key = this.slots[at];
      if (isWhole(key)) hasWholes = true;
      else if (key !== undefined) this.index(key, at);
    }
    if (hasWholes) this.indexWholes();
  }

  /** Closes the gaps that deleted keys have left. */
  private compact(): void {
    const { slots, used } = this;
    if (used === 2 * this.size) return;
    let to = 0;
    for (let from = 0; from < used; from += 2) {
      if (slots[from] === undefined) continue;
      slots[to++] = slots[from];
      slots[to++] = slots[from + 1];
    }
    // Resizing is slow, and a queue will soon fill the same room again.
    if (slots.length > MAX_SPARE * Math.max(to, MAX_SEARCHED)) slots.length = Math.max(to, MAX_SEARCHED);
    slots.fill(undefined, to, used);
    this.used = to;
    this.wholes = null;
    if (to > MAX_SEARCHED) this.indexAll();
    else this.positions = null;
  }
}
