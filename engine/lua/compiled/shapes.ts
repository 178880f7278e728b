// Constructors for tables that start with the same string keys, so that the JIT lays them all out alike.
import { ITEMS, META, OTHERS, STAMP, TABLE_PROTOTYPE } from "./layout.ts";
import { NO_META } from "./meta.ts";
import { member } from "./translate/unit.ts";
import type { Shape } from "./translate/writer.ts";

/** A game that calls `load` on its data could make new shapes for ever. */
const MAX_SHAPES = 4096;

type Stamps = { readonly epoch: number };

/** `new shape(items, ...values)`. */
function compileShape(keys: readonly string[], stamps: Stamps | undefined): Shape {
  const values = keys.map((_, at) => `a${at}`);
  const stores = keys.map((key, at) => `this${member(key)} = a${at};`);
  const source = `"use strict";
    return function (${["items", ...values]}) {
      this.${ITEMS} = items;
      this.${OTHERS} = null;
      this.${META} = NO_META;
      ${stamps ? `this.${STAMP} = stamps.epoch;` : ""}
      ${stores.join("\n")}
    }`;
  const shape = new Function("NO_META", "stamps", source)(NO_META, stamps);
  shape.prototype = TABLE_PROTOTYPE;
  return shape;
}

export class Shapes {
  private readonly byKeys = new Map<string, Shape>();
  private readonly bySite = new WeakMap<object, Shape>();

  /** `stamps` is given where states are kept. */
  constructor(private readonly stamps?: Stamps) {}

  get(keys: readonly string[], site?: object): Shape {
    const id = JSON.stringify(keys);
    const shape = (site ? this.bySite.get(site) : this.byKeys.get(id)) ?? compileShape(keys, this.stamps);
    if (this.byKeys.size >= MAX_SHAPES) this.byKeys.clear();
    if (site) this.bySite.set(site, shape);
    else this.byKeys.set(id, shape);
    return shape;
  }
}
