import fc from "fast-check";
import { expect, test } from "vitest";
import { BareLua } from "../../../tooling/testing/lua.ts";

const { lua } = new BareLua();
const run = fc.record({
  from: fc.oneof(fc.integer({ min: -2, max: 3 }), fc.integer({ min: 0, max: 3000 })),
  step: fc.constantFrom(1, -1, 2, 17, -97, 0.5),
  count: fc.integer({ min: 1, max: 2200 }),
  clears: fc.boolean(),
});

test("a table holds what a Map does, in whatever order its keys come and go", () => {
  const property = fc.property(fc.array(run, { maxLength: 5 }), (runs) => {
    const [table, model] = [lua.newTable(), new Map()];
    for (const [value, { from, step, count, clears }] of runs.entries()) {
      for (let key = from, left = count; left > 0; key += step, left--) {
        lua.set(table, key, clears ? undefined : value);
        if (clears) model.delete(key);
        else model.set(key, value);
      }
    }
    const keys = lua.keys(table);
    expect(keys.length).toBe(model.size);
    expect(keys.filter((key) => !model.has(key) || lua.get(table, key) !== model.get(key))).toEqual([]);
    const length = lua.length(table);
    expect([length === 0 || model.has(length), model.has(length + 1)]).toEqual([true, false]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a list takes and gives up items at any position as an array does", () => {
  const edits = fc.array(fc.tuple(fc.boolean(), fc.nat()), { maxLength: 30 });
  const property = fc.property(fc.constantFrom(40, 1020), edits, (size, steps) => {
    const model = Array.from({ length: size }, (_, at) => at);
    const list = lua.from(model);
    for (const [adds, where] of steps) {
      const index = where % model.length;
      if (adds) lua.insert(list, index + 1, where);
      else lua.remove(list, index + 1);
      model.splice(index, adds ? 0 : 1, ...(adds ? [where] : []));
    }
    expect(lua.keys(list).map((key) => lua.get(list, key))).toEqual(model);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

const KEYS = [0, 1, 2, 3, 4, 9, -1, 0.5, false, "a", "b", "c", "7", "3"];

test("a walk meets each key once, whatever was set, cleared and asked before, and cleared meanwhile", () => {
  const key = fc.constantFrom(...KEYS);
  const action = fc.tuple(fc.constantFrom("set", "set", "clear", "pop", "walk", "drain"), key);
  const property = fc.property(fc.array(action, { maxLength: 60, size: "max" }), (actions) => {
    const [table, held] = [lua.newTable(), new Set()];
    const clear = (which) => held.delete(which) && lua.set(table, which, undefined);
    for (const [kind, which] of actions) {
      if (kind === "set") lua.set(table, which, held.add(which).size);
      else if (kind === "clear") clear(which);
      else if (kind === "pop") expect(held.size === 0 || clear(lua.next(table, undefined)) !== false).toBe(true);
      else {
        const [before, seen] = [[...held], []];
        for (let at = lua.next(table, undefined); at !== undefined; at = lua.next(table, at)) {
          seen.push(at);
          if (kind === "drain" && at !== which) clear(at);
          expect(lua.next(table, undefined) !== undefined).toBe(held.size > 0);
        }
        expect([seen.length, new Set(seen)]).toEqual([before.length, new Set(before)]);
        expect(lua.keys(table)).toEqual(seen.filter((each) => held.has(each)));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
