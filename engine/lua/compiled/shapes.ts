// Constructors for tables that start with the same string keys, so that the JIT lays them all out alike.
import { ITEMS, META, type Meta, NO_ITEMS, OTHERS, type Shape, STAMP, TABLE_PROTOTYPE, type Table } from "./layout.ts";
import { NO_META } from "./meta.ts";
import { member } from "./translate/unit.ts";

/** A game that calls `load` on its data could make new shapes for ever. */
const MAX_SHAPES = 4096;

type Stamps = { readonly epoch: number };

type Maker = (meta: Meta) => Table;

/**
 * Every machine uses the same constructors. V8 gives the same source the same code, so two consoles of one game share
 * what the JIT learns; with constructors of their own, that code would meet one more shape for each room of a server.
 */
const made = new Map<string, unknown>();

export class Shapes {
  /** `stamps` is given where states are kept. */
  constructor(private readonly stamps?: Stamps) {}

  /** `new shape(items, ...values, epoch)`, with no epoch unless states are kept. It leaves room for the `expected` keys. */
  get(keys: readonly string[], expected: readonly string[] = []): Shape {
    return this.compile(["shape", keys, expected], () => {
      const values = keys.map((_, at) => `a${at}`);
      const stores = keys.map((key, at) => `this${member(key)} = a${at};`);
      return `${this.constructorCode(["items", ...values], "items", "NO_META", stores, expected)} return shape;`;
    });
  }

  /** For objects whose `declared` keys start as nil. Calling one of many makers is far faster than `new` on one of many. */
  maker(declared: readonly string[], expected: readonly string[]): Maker {
    const { stamps } = this;
    const bind = this.compile<(stamps?: Stamps) => Maker>(["maker", declared, expected], () => {
      const stores = declared.map((key) => `this${member(key)} = undefined;`);
      const others = expected.filter((key) => !declared.includes(key));
      return `${this.constructorCode(["meta"], "NO_ITEMS", "meta", stores, others)}
        return (stamps) => (meta) => new shape(meta${stamps ? ", stamps.epoch" : ""});`;
    });
    return bind(stamps);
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
    return `function shape(${this.stamps ? [...params, "epoch"] : params}) {
      this.${ITEMS} = ${items};
      this.${OTHERS} = null;
      this.${META} = ${meta};
      ${this.stamps ? `this.${STAMP} = epoch;` : ""}
      ${stores.join("\n")}
      if (false) { ${room.join(" ")} }
    }
    shape.prototype = TABLE_PROTOTYPE;`;
  }

  private compile<T>(description: unknown[], write: () => string): T {
    const id = JSON.stringify([this.stamps !== undefined, description]);
    if (!made.has(id)) {
      if (made.size >= MAX_SHAPES) made.clear();
      const given = { NO_ITEMS, NO_META, TABLE_PROTOTYPE };
      made.set(id, new Function(...Object.keys(given), `"use strict"; ${write()}`)(...Object.values(given)));
    }
    return made.get(id) as T;
  }
}
