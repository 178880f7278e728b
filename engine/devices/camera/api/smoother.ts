// Interpolation without bookkeeping in the game: once a table has been asked about, its position is noted before
// every tick, for as long as the game goes on drawing it. Online, a correction moves things at once, so the
// jump from where each was last drawn is kept as an error that a spring takes away.
import { modulo } from "../../../lua/numbers.ts";
import * as saved from "../../../lua/schema.ts";
import type { LuaTable } from "../../../lua/values.ts";
import type { Context, Correction } from "../../device.ts";
import { Spring } from "../spring.ts";

const FIELDS = ["x", "y", "z", "yaw", "pitch", "roll"];
const FIRST_ANGLE = FIELDS.indexOf("yaw");
/** Well over the ticks that one frame may catch up with. */
const FORGET_AFTER_TICKS = 30;

interface Past {
  /** NaN where there is nothing to ease from. */
  values: number[];
  idleTicks: number;
  /** The tick of its last `snap`. */
  snappedAt: number | undefined;
}

const PAST = saved.fields<Past>(
  {
    values: saved.list(saved.number, FIELDS.length),
    idleTicks: saved.integer(0, FORGET_AFTER_TICKS),
    snappedAt: saved.optional(saved.number),
  },
  { make: () => ({ values: [], idleTicks: 0, snappedAt: undefined }) },
);
export const SMOOTHER = saved.fields<Smoother>({
  pasts: saved.map(saved.lua("table"), PAST),
  context: saved.fixed,
  errors: saved.cache,
  shown: saved.cache,
  replaying: saved.cache,
});

function blankPast(snappedAt?: number): Past {
  return { values: FIELDS.map(() => Number.NaN), idleTicks: 0, snappedAt };
}

/** Angles go the short way round. */
function changeIn(field: number, from: number, to: number): number {
  return field < FIRST_ANGLE ? to - from : modulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;
}

function blend(field: number, before: number, value: unknown, alpha: number): number {
  const now = typeof value === "number" ? value : 0;
  const change = changeIn(field, before, now);
  return Number.isFinite(change) ? now - change * (1 - alpha) : now;
}

export class Smoother {
  private readonly pasts = new Map<LuaTable, Past>();
  /** A spring for each field of the things that corrections have moved. */
  private readonly errors = new Map<LuaTable, Spring[]>();
  /** The moment of the last picture. */
  private readonly shown = { alpha: 1, time: 0 };
  private replaying = false;

  constructor(private readonly context: Pick<Context, "lua" | "ticks" | "renderTime">) {}

  beginTick(): void {
    this.pasts.forEach(this.note, this);
  }

  /** The thing is drawn where it is until the next tick. */
  snap(thing: LuaTable): void {
    const past = this.pasts.get(thing);
    if (!past) return;
    past.values.fill(Number.NaN);
    past.snappedAt = this.context.ticks;
    if (!this.replaying) this.errors.delete(thing);
  }

  clear(): void {
    this.pasts.clear();
    this.errors.clear();
  }

  /** Fills `out` with x and y, or with all six fields, as they were `alpha` of the way through the last tick. */
  between(thing: LuaTable, alpha: number, out: number[]): number[] {
    const { lua, renderTime } = this.context;
    let past = this.pasts.get(thing);
    if (!past) {
      past = blankPast();
      this.pasts.set(thing, past);
    }
    past.idleTicks = 0;
    this.shown.alpha = alpha;
    this.shown.time = renderTime;
    const springs = this.errors.size > 0 ? this.errors.get(thing) : undefined;
    for (let field = 0; field < out.length; field++) {
      out[field] = blend(field, past.values[field], lua.index(thing, FIELDS[field]), alpha);
      if (springs) out[field] += springs[field].at(renderTime);
    }
    return out;
  }

  /** A thing is eased only if the guess and the correction agree on when it last jumped. */
  beginCorrection(): Correction {
    const { pasts, errors, context } = this;
    const present = context.ticks;
    const before = Array.from(pasts, ([thing, past]) => ({ thing, ...past, pose: this.poseOf(thing, past) }));
    this.replaying = true;
    return {
      restored(): void {
        pasts.clear();
        for (const { thing, idleTicks, snappedAt = 0 } of before) {
          pasts.set(thing, { ...blankPast(snappedAt > context.ticks ? undefined : snappedAt), idleTicks });
        }
      },
      replayed: (): void => {
        this.replaying = false;
        for (const { thing, pose, snappedAt = 0 } of before) {
          const past = pasts.get(thing);
          if (past?.snappedAt === snappedAt && context.ticks === present)
            this.ease(thing, pose, this.poseOf(thing, past));
          else errors.delete(thing);
        }
      },
    };
  }

  private poseOf(thing: LuaTable, { values }: Past): number[] {
    return FIELDS.map((name, field) =>
      blend(field, values[field], this.context.lua.get(thing, name), this.shown.alpha),
    );
  }

  private ease(thing: LuaTable, shown: number[], right: number[]): void {
    const jumps = shown.map((value, field) => changeIn(field, right[field], value));
    if (!jumps.every(Number.isFinite) || shown.every((value, field) => value === right[field])) return;
    const springs = this.errors.get(thing) ?? FIELDS.map(() => new Spring());
    for (const [field, spring] of springs.entries()) spring.push(this.shown.time, jumps[field]);
    this.errors.set(thing, springs);
  }

  /** Reads raw fields, since no Lua may run between ticks. */
  private note(past: Past, thing: LuaTable): void {
    if (!this.replaying && ++past.idleTicks > FORGET_AFTER_TICKS) {
      this.pasts.delete(thing);
      this.errors.delete(thing);
    }
    for (let field = 0; field < FIELDS.length; field++) {
      const value = this.context.lua.get(thing, FIELDS[field]);
      past.values[field] = typeof value === "number" ? value : Number.NaN;
    }
  }
}
