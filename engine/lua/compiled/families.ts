// Gives the objects of related classes one shape. In
//
//   function Entity:new(x)  self.x = x  end
//   function Bat:new(x)     Bat.super.new(self, x)  self.flap = 0  end
//   function Slime:new(x)   Slime.super.new(self, x)  self.squash = 0  end
//
// each subclass adds fields of its own, so a method of Entity meets as many shapes as there are classes, and past four
// the JIT looks every field up by hashing. So each object is made with all its family's fields, holding nil.
//
// The fields that the common constructor always sets are left for it to add, in the same order for all: one that has
// never held nil can keep its fractions unboxed. What is guessed here only affects speed, since a table with a
// metatable does not show its layout (order.ts).
import type { LuaValue } from "../values.ts";
import { isTable } from "./convention.ts";
import { type Class, fields, META, type Table } from "./layout.ts";
import type { Shapes } from "./shapes.ts";
import type { Assignments } from "./translate/methods.ts";

/** With fewer classes than this, base included, the JIT tells their shapes apart quickly enough. */
const MIN_MEMBERS = 4;
/** One class alone comes in too many shapes if its objects gain this many fields after they are made. */
const MIN_LATE_FIELDS = 3;
/** Every object pays for them all. */
const MAX_FIELDS = 48;
/** Bounds on the search, for games that make classes without end. */
const MAX_DEFINITIONS = 1000;
const MAX_LINEAGE = 32;

/** What the methods that were defined on one table assign to. */
interface Definition {
  table: Table;
  assigned: Set<string>;
  /** What its constructor always assigns. */
  initial: Set<string>;
  /** It and the definitions that it inherits from. */
  lineage?: Set<Definition>;
}

export class Families {
  /** In the order in which they came, which puts a base before what extends it. */
  private readonly byTable = new Map<Table, Definition>();
  private byMethod = new WeakMap<object, Definition>();
  private areLineagesStale = false;

  constructor(private readonly shapes: Shapes) {}

  /** Generated code calls this at each `function Class:method()` of a file's top level. */
  define(table: LuaValue, method: object, { assigned, initial }: Assignments): void {
    if (!isTable(table) || this.byTable.size >= MAX_DEFINITIONS) return;
    const definition = this.byTable.get(table) ?? { table, assigned: new Set(), initial: new Set() };
    for (const key of assigned) definition.assigned.add(key);
    for (const key of initial) definition.initial.add(key);
    this.byTable.set(table, definition);
    this.byMethod.set(method, definition);
    this.areLineagesStale = true;
  }

  reset(): void {
    this.byTable.clear();
    this.byMethod = new WeakMap();
  }

  /** Decides how the objects of a class are made, when the first one is. */
  makerFor(kind: Class): Class["make"] {
    const lineage = this.lineageOf(kind.table as Table);
    kind.make = false;
    for (const base of this.byTable.values()) {
      if (!lineage.has(base) || base.initial.size === 0) continue;
      const members = this.descendantsOf(base);
      const ancestry = members.flatMap((member) => [...(member.lineage ?? [])]);
      const keys = [...new Set(ancestry.flatMap(({ assigned }) => [...assigned]))];
      if (keys.length > MAX_FIELDS) continue;
      const late = keys.filter((key) => !ancestry.some(({ initial }) => initial.has(key)));
      kind.hasFamilyShape = members.length >= MIN_MEMBERS || late.length >= MIN_LATE_FIELDS;
      const declared = kind.hasFamilyShape ? keys.filter((key) => !base.initial.has(key)) : [];
      kind.make = this.shapes.maker(declared, keys);
      break;
    }
    return kind.make;
  }

  private descendantsOf(base: Definition): Definition[] {
    const all = [...this.byTable.values()];
    if (this.areLineagesStale) for (const each of all) each.lineage = this.lineageOf(each.table);
    this.areLineagesStale = false;
    return all.filter(({ lineage }) => lineage?.has(base));
  }

  /** Class libraries inherit through `__index`, by copying methods, or both; many also keep a `super`. */
  private lineageOf(start: Table): Set<Definition> {
    const found = new Set<Definition>();
    const tables = new Set([start]);
    const visit = (table: LuaValue | null): unknown =>
      table !== null && isTable(table) && tables.size < MAX_LINEAGE && tables.add(table);
    for (const table of tables) {
      const own = this.byTable.get(table);
      if (own) found.add(own);
      const properties = fields(table);
      visit(table[META].class.table);
      visit(properties.super);
      for (const key in properties) {
        const value = properties[key];
        if (typeof value === "function") visit(this.byMethod.get(value)?.table);
      }
    }
    return found;
  }
}
