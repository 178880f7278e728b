// What a world remembers, described for snapshots.
import * as saved from "../../lua/schema.ts";
import { Block, Edits } from "./edits.ts";
import {
  MAX_BLOCKS,
  MAX_MADE_CELL,
  MAX_MADE_LAYERS,
  MAX_MADE_LEVELS,
  MAX_MADE_SIDE,
  type MadeLevel,
  type World,
} from "./world.ts";

const SIDE = saved.integer(1, MAX_MADE_SIDE);
const CELL = saved.integer(1, MAX_MADE_CELL);

export const BLOCK = saved.fields<Block>({ cells: saved.numbers(Int32Array) }, { make: () => new Block() });

export const EDITS = saved.fields<Edits>(
  { rows: saved.list(saved.list(saved.optional(saved.still(BLOCK)))), blockCount: saved.cache },
  { make: () => new Edits() },
);

const MADE_LEVEL = saved.fields<MadeLevel>(
  {
    name: saved.text,
    columns: SIDE,
    rows: SIDE,
    cellWidth: CELL,
    cellHeight: CELL,
    sheet: saved.integer(0, Number.MAX_VALUE),
    layers: saved.list(saved.text),
  },
  {
    make: () => ({ name: "", columns: 1, rows: 1, cellWidth: 1, cellHeight: 1, sheet: 0, layers: [] }),
    check: ({ layers }) => layers.length <= MAX_MADE_LAYERS,
  },
);

/** The list is only ever replaced, so a snapshot keeps it by reference, and bytes make a new one. */
const MADE_LEVELS = saved.converted<MadeLevel[], MadeLevel[]>(
  saved.list(MADE_LEVEL),
  (levels) => levels,
  (levels) => levels,
);

export const WORLD = saved.fields<World>(
  {
    files: saved.fixed,
    surroundings: saved.fixed,
    current: saved.integer(0),
    toggled: saved.set(saved.integer(0)),
    made: MADE_LEVELS,
    edits: saved.map(saved.text, saved.still(EDITS)),
    blockCount: saved.integer(0, MAX_BLOCKS),
    count: saved.cache,
    layers: saved.cache,
    valueLayer: saved.cache,
    tileLayer: saved.cache,
    visited: saved.cache,
  },
  {
    check: ({ current, count, made }) => current < Math.max(count, 1) && made.length <= MAX_MADE_LEVELS,
    restored: (world) => world.refresh(),
  },
);
