// Constructors for tables that start with the same string keys, so that the JIT lays them all out alike.
import { ITEMS, META, type Meta, NO_ITEMS, OTHERS, STAMP, TABLE_PROTOTYPE, type Table } from "./layout.ts";
import { NO_META } from "./meta.ts";
import { member } from "./translate/unit.ts";
import type { Shape } from "./translate/writer.ts";

/** A game that calls `load` on its data could make new shapes for ever. */
const MAX_SHAPES = 4096;

type Stamps = { readonly epoch: number };

type Maker = (meta: Meta) => Table;

export class Shapes {
  private readonly made = new Map<string, unknown>();

  /** `stamps` is given where states are kept. */
  constructor(private readonly stamps?: Stamps) {}

  /** `new shape(items, ...values)`. Its tables have room for the `expected` keys too. */
  get(keys: readonly string[], expected: readonly string[] = []): Shape {
    return this.compile(JSON.stringify(["shape", keys, expected]), () => {
      const values = keys.map((_, at) => `a${at}`);
      const stores = keys.map((key, at) => `this${member(key)} = a${at};`);
      return `${this.constructorCode(["items", ...values], "items", "NO_META", stores, expected)} return shape;`;
    });
  }

  /** For objects whose `declared` keys start as nil. Calling one of many makers is far faster than `new` on one of many. */
  maker(declared: readonly string[], expected: readonly string[]): Maker {
    return this.compile(JSON.stringify(["maker", declared, expected]), () => {
      const stores = declared.map((key) => `this${member(key)} = undefined;`);
      const others = expected.filter((key) => !declared.includes(key));
      return `${this.constructorCode(["meta"], "NO_ITEMS", "meta", stores, others)} return (meta) => new shape(meta);`;
    });
  }

  /** JavaScript engines size an object by the stores in its constructor's text, whether they run or not. */
  private constructorCode(
    params: string[],
    items: string,
    meta: string,
    stores: string[],
    expected: readonly string[],
  ): string {
    const room = expected.map((key) => `this${member(key)} = undefined;`);
    return `function shape(${params}) {
      this.${ITEMS} = ${items};
      this.${OTHERS} = null;
      this.${META} = ${meta};
      ${this.stamps ? `this.${STAMP} = stamps.epoch;` : ""}
      ${stores.join("\n")}
      if (false) { ${room.join(" ")} }
    }
    shape.prototype = TABLE_PROTOTYPE;`;
  }

  private compile<T>(id: string, write: () => string): T {
    if (!this.made.has(id)) {
      if (this.made.size >= MAX_SHAPES) this.made.clear();
      const given = { NO_ITEMS, NO_META, TABLE_PROTOTYPE, stamps: this.stamps };
      this.made.set(id, new Function(...Object.keys(given), `"use strict"; ${write()}`)(...Object.values(given)));
    }
    return this.made.get(id) as T;
  }
}
