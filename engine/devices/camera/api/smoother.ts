// Interpolation without bookkeeping in the game: once a table has been asked about, its position is noted before
// every tick, for as long as the game goes on drawing it.
import type { Lua } from "../../../lua/lua.ts";
import { modulo } from "../../../lua/numbers.ts";
import * as saved from "../../../lua/schema.ts";
import type { LuaTable } from "../../../lua/values.ts";

const FIELDS = ["x", "y", "z", "yaw", "pitch", "roll"];
const FIRST_ANGLE = FIELDS.indexOf("yaw");
/** Well over the ticks that one frame may catch up with. */
const FORGET_AFTER_TICKS = 30;

interface Past {
  /** NaN where there is nothing to ease from. */
  values: number[];
  idleTicks: number;
}

const PAST = saved.fields<Past>(
  { values: saved.list(saved.number, FIELDS.length), idleTicks: saved.integer(0, FORGET_AFTER_TICKS) },
  { make: () => ({ values: [], idleTicks: 0 }) },
);
export const SMOOTHER = saved.fields<Smoother>({ lua: saved.fixed, pasts: saved.map(saved.lua("table"), PAST) });

export class Smoother {
  private readonly pasts = new Map<LuaTable, Past>();

  constructor(private readonly lua: Lua) {}

  beginTick(): void {
    this.pasts.forEach(this.note, this);
  }

  /** The thing is drawn where it is until the next tick. */
  snap(thing: LuaTable): void {
    this.pasts.get(thing)?.values.fill(Number.NaN);
  }

  clear(): void {
    this.pasts.clear();
  }

  /** Fills `out` with x and y, or with all six fields, as they were `alpha` of the way through the last tick. */
  between(thing: LuaTable, alpha: number, out: number[]): number[] {
    let past = this.pasts.get(thing);
    if (!past) {
      past = { values: FIELDS.map(() => Number.NaN), idleTicks: 0 };
      this.pasts.set(thing, past);
    }
    past.idleTicks = 0;
    for (let field = 0; field < out.length; field++) {
      const value = this.lua.index(thing, FIELDS[field]);
      const now = typeof value === "number" ? value : 0;
      let change = now - past.values[field];
      if (field >= FIRST_ANGLE) change = modulo(change + Math.PI, 2 * Math.PI) - Math.PI;
      out[field] = Number.isFinite(change) ? now - change * (1 - alpha) : now;
    }
    return out;
  }

  /** Reads raw fields, since no Lua may run between ticks. */
  private note(past: Past, thing: LuaTable): void {
    if (++past.idleTicks > FORGET_AFTER_TICKS) this.pasts.delete(thing);
    for (let field = 0; field < FIELDS.length; field++) {
      const value = this.lua.get(thing, FIELDS[field]);
      past.values[field] = typeof value === "number" ? value : Number.NaN;
    }
  }
}
