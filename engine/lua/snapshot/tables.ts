// The image of a table. This is the inner loop of rollback.
import { Entries } from "../compiled/entries.ts";
import { fields, ITEMS, isPart, NO_ITEMS, OTHERS, STAMP, type Table, ZERO } from "../compiled/layout.ts";
import { fieldChanged, fieldsChanged, isWatched, metatableOf, setMetatable } from "../compiled/meta.ts";
import { type Order, orders } from "../compiled/order.ts";
import type { LuaValue } from "../values.ts";
import { type Form, formOf } from "./forms.ts";
import { type Image, isSame } from "./image.ts";

const IMAGE_BYTES = 160;
const SLOT_BYTES = 12;
/** In an object with more properties than this, one that is taken back is deleted, and not left as nil. */
const MOST_NIL_PROPERTIES = 64;
const NO_PAIRS: readonly LuaValue[] = [];

function sameValues(a: readonly LuaValue[], b: readonly LuaValue[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (!isSame(a[at], b[at])) return false;
  return true;
}

function copyOfItems(items: readonly LuaValue[]): LuaValue[] {
  return items.length === 0 ? NO_ITEMS : items.slice();
}

export class TableImage implements Image {
  readonly stamp: number;
  readonly form: Form;
  readonly values: LuaValue[];
  readonly items: LuaValue[];
  readonly zero: LuaValue;
  /** Each of the other keys, and then its value. */
  readonly pairs: readonly LuaValue[];
  readonly metatable: Table | null;
  private readonly order: Order | undefined;

  constructor(readonly target: Table) {
    this.stamp = target[STAMP] ??= -1;
    this.form = formOf(target);
    this.values = this.form.read(target);
    this.items = copyOfItems(target[ITEMS]);
    this.zero = target[ZERO];
    this.pairs = target[OTHERS]?.pairs() ?? NO_PAIRS;
    this.metatable = metatableOf(target);
    this.order = orders.get(target)?.copy();
  }

  get names(): readonly string[] {
    return this.form.names;
  }

  get bytes(): number {
    const slots = 2 * this.values.length + this.items.length + this.pairs.length + (this.order?.keys.length ?? 0);
    return IMAGE_BYTES + slots * SLOT_BYTES;
  }

  again(): Image {
    return new TableImage(this.target);
  }

  restore(): void {
    this.restoreOver(undefined);
  }

  /** Restores it with another stamp, and gives an image of what was there. */
  exchange(stamp: number): TableImage {
    const replaced = new TableImage(this.target);
    this.restoreOver(replaced.metatable === this.metatable ? replaced.form : undefined);
    this.target[STAMP] = stamp;
    return replaced;
  }

  /** Restores it if a quick look shows that only the stamp has changed, and gives whether it did. */
  restoreIfAlike(): boolean {
    const { target, form } = this;
    const isPlain = this.order === undefined && this.pairs.length === 0 && target[OTHERS] === null;
    if (!isPlain || formOf(target) !== form || !form.matches(target, this.values) || orders.has(target)) return false;
    if (metatableOf(target) !== this.metatable || !isSame(target[ZERO], this.zero)) return false;
    if (!sameValues(target[ITEMS], this.items)) return false;
    target[STAMP] = this.stamp;
    return true;
  }

  /** `form` is the table's, if that is known. */
  private restoreOver(form: Form | undefined): void {
    const { target, items, pairs, order } = this;
    setMetatable(target, this.metatable);
    if (!isWatched(target) && (form ?? formOf(target)) === this.form) this.form.write(target, this.values);
    else if (!this.restoreValues()) this.restoreNames();
    target[STAMP] = this.stamp;
    if (items.length > 0 || target[ITEMS].length > 0) target[ITEMS] = copyOfItems(items);
    if (!isSame(target[ZERO], this.zero)) target[ZERO] = this.zero;
    if (!sameValues(target[OTHERS]?.pairs() ?? NO_PAIRS, pairs)) target[OTHERS] = Entries.from(pairs);
    if (order) orders.set(target, order.copy());
    else orders.delete(target);
  }

  differs(): boolean {
    const { target, names, values } = this;
    const now = new TableImage(target);
    const isSet = (image: TableImage): number => image.values.filter((value) => value !== undefined).length;
    return !(
      names.every((name, at) => isPart(name) || isSame(fields(target)[name], values[at])) &&
      isSet(now) === isSet(this) &&
      sameValues(now.items, this.items) &&
      sameValues(now.pairs, this.pairs) &&
      isSame(now.zero, this.zero) &&
      now.metatable === this.metatable
    );
  }

  /** Gives false, with the work half done, unless the table has the same properties as it had. */
  private restoreValues(): boolean {
    const { target, names, values } = this;
    const properties = fields(target);
    const watched = isWatched(target);
    let at = 0;
    for (const name in properties) {
      if (name !== names[at]) return false;
      const value = values[at++];
      if (isSame(properties[name], value) || isPart(name)) continue;
      properties[name] = value;
      if (watched) fieldChanged(target, name);
    }
    return at === names.length;
  }

  private restoreNames(): void {
    const { target, names, values } = this;
    const properties = fields(target);
    const present = Object.keys(properties);
    let same = 0;
    while (same < names.length && present[same] === names[same]) same++;
    // Deleting a property makes an object slow, and with a metatable, neither order nor nil properties show.
    const keepsLayout = this.metatable !== null && present.length <= MOST_NIL_PROPERTIES;
    for (let at = present.length - 1; at >= same; at--) {
      if (isPart(present[at])) continue;
      if (keepsLayout) properties[present[at]] = undefined;
      else delete properties[present[at]];
    }
    for (let at = 0; at < names.length; at++) if (!isPart(names[at])) properties[names[at]] = values[at];
    fieldsChanged(target);
  }
}
