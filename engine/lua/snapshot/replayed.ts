// Compares the tables that two playings of the same ticks have written, which is most of the work of `--rollback`.
//
// A table that is older than those ticks is compared with an image of how the first playing left it. What the first
// playing made is out of reach for now, but whole, and is paired with what stands in its place.
import { Cell } from "../attachments.ts";
import { isTable } from "../compiled/convention.ts";
import { fields, ITEMS, isPart, OTHERS, STAMP, type Table, ZERO } from "../compiled/layout.ts";
import { metatableOf } from "../compiled/meta.ts";
import type { LuaValue } from "../values.ts";
import { formOf } from "./forms.ts";
import type { Visit } from "./history.ts";
import { type Image, isSame } from "./image.ts";
import { isOfOlderTable } from "./images.ts";
import { KEY, METATABLE } from "./paths.ts";
import { TableImage } from "./tables.ts";
import type { Token } from "./tokens.ts";
import { type Changes, Mismatch } from "./writer.ts";

function ownersIn(images: readonly Image[]): Set<object> {
  const owners = new Set<object>();
  for (const { target } of images) if (target instanceof Cell) owners.add(target.owner);
  return owners;
}

/** What the first playing and the second have written, besides the older tables. */
export function changesOf({ first, second, tables, parts }: Visit, epoch: number): Changes[] {
  let older: Set<object> | undefined;
  const isOlder = (object: object): boolean => {
    older ??= new Set([...tables, ...first, ...second].filter(({ stamp }) => stamp >= 0).map(({ target }) => target));
    return older.has(object);
  };
  // Only one playing may have used an object from a device's pool, or garbage of its own.
  const ofSecond = ownersIn(second);
  const owners = [...ownersIn(first)].filter((owner) => ofSecond.has(owner));
  return [first, second].map((images) => {
    const ofLua = images.filter((image) => image.differs && !isOfOlderTable(image));
    const written = ofLua.filter(({ stamp }) => stamp >= 0).map(({ target }) => target);
    const unstamped = ofLua.filter(({ stamp }) => stamp < 0).map(({ target }) => target);
    return { epoch, isOlder, written, unstamped, owners, parts };
  });
}

export class ReplayedTables {
  /** The functions and coroutines that stand in each other's places. They are for a `Writer` to compare. */
  readonly first: LuaValue[] = [];
  readonly second: LuaValue[] = [];
  private readonly partners = new Map<LuaValue, LuaValue>();
  private readonly waiting: Table[] = [];

  /** A table with a later stamp than `epoch` may have been made by those ticks. */
  constructor(private readonly epoch: number) {}

  /** It throws a `Mismatch`. */
  compare(images: readonly TableImage[]): void {
    for (const image of images) this.table(image.target, image);
    const { waiting } = this;
    for (let at = 0; at < waiting.length; at += 2) this.table(waiting[at], new TableImage(waiting[at + 1]));
  }

  private table(table: Table, first: TableImage): void {
    const { form, values } = first;
    if (formOf(table) !== form) this.inAnyOrder(table, first);
    else {
      const now = form.read(table);
      for (const at of form.alphabetical)
        if (!isSame(now[at], values[at])) this.pair(table, form.names[at], now[at], values[at]);
    }
    const items = table[ITEMS];
    for (let index = 0; index < Math.max(items.length, first.items.length); index++) {
      this.pair(table, index + 1, items[index], first.items[index]);
    }
    if (table[OTHERS] !== null || first.pairs.length > 0) this.others(table, first.pairs);
    this.pair(table, 0, table[ZERO], first.zero);
    this.pair(table, METATABLE, metatableOf(table) ?? undefined, first.metatable ?? undefined);
  }

  /** Two objects of a class may be laid out differently. */
  private inAnyOrder(table: Table, { names, values }: TableImage): void {
    const before = new Map(names.map((name, at) => [name, values[at]]));
    for (const name of new Set([...Object.keys(table), ...names])) {
      if (!isPart(name)) this.pair(table, name, fields(table)[name], before.get(name));
    }
  }

  private others(table: Table, first: readonly LuaValue[]): void {
    const second = table[OTHERS]?.pairs() ?? [];
    for (let at = 0; at < Math.max(first.length, second.length); at += 2) {
      this.pair(table, KEY, second[at], first[at]);
      this.pair(table, second[at], second[at + 1], first[at + 1]);
    }
  }

  private pair(owner: Table, key: unknown, here: LuaValue, there: LuaValue): void {
    if (isSame(here, there)) return;
    const { partners } = this;
    const partner = partners.get(there);
    if (partner !== undefined && partner === here) return;
    if (partner !== undefined || typeof here !== typeof there || !this.mayBeNew(here) || !this.mayBeNew(there)) {
      throw new Mismatch({ owner, steps: [key] }, here as Token, there as Token);
    }
    partners.set(there, here);
    if (isTable(here) && isTable(there)) this.waiting.push(here, there);
    else {
      this.first.push(there);
      this.second.push(here);
    }
  }

  private mayBeNew(value: LuaValue): boolean {
    if (isTable(value)) return !((value[STAMP] as number) <= this.epoch);
    return typeof value === "object" || typeof value === "function";
  }
}
