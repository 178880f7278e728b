// What drawing remembers, described for snapshots.
import { MAX_CARTRIDGE_BYTES, MAX_IMAGE_SIDE } from "../../cartridge/limits.ts";
import { SMALL_INTEGER } from "../../lua/numbers.ts";
import * as saved from "../../lua/schema.ts";
import { ColorTable, READY_TABLES, type ReadyTable } from "./color-table.ts";
import type { Display } from "./display.ts";
import { type DrawState, Mode, SCREEN } from "./draw-state.ts";
import type { Drawing } from "./drawing.ts";
import type { Graphics } from "./graphics.ts";
import { Sheet } from "./sheet.ts";
import type { SheetList } from "./sheet-list.ts";

const SMALL = saved.integer(-SMALL_INTEGER, SMALL_INTEGER);
const SIDE = saved.integer(0, MAX_IMAGE_SIDE);
const SLOT = saved.integer(0, Number.MAX_VALUE);
const PIXELS = { pixels: saved.numbers(Uint8Array), words: saved.cache, covers: saved.cache };
/** The screen or the stencil, whose size is the manifest's. */
const LAYER = saved.fields<Sheet>({ ...PIXELS, width: saved.fixed, height: saved.fixed, beyondPalette: saved.cache });

export const SHEET = saved.fields<Sheet>(
  { ...PIXELS, width: SIDE, height: SIDE, beyondPalette: saved.flag },
  {
    needs: ["width", "height", "pixels"],
    make: (image) => new Sheet(image),
    check: ({ width, height, pixels }) => pixels.length > 0 && pixels.length === width * height,
    restored: (sheet) => sheet.changed(),
  },
);

const SHEETS = saved.fields<SheetList>(
  {
    beforeChange: saved.fixed,
    packed: saved.fixed,
    originals: saved.fixed,
    packedNames: saved.fixed,
    own: saved.map(SLOT, saved.still(SHEET)),
    capturedNames: saved.map(saved.text, SLOT),
    count: SLOT,
    capturedBytes: saved.integer(0, MAX_CARTRIDGE_BYTES),
    lastNumber: saved.cache,
    lastSheet: saved.cache,
  },
  { restored: (sheets) => sheets.forgetLast() },
);

const DISPLAY = saved.fields<Display>(
  {
    palette: saved.fixed,
    defaultEffects: saved.fixed,
    effects: saved.fields<Display["effects"]>({ crt: saved.number, bloom: saved.number }),
    shown: saved.numbers(Int32Array),
    fadeAmount: saved.number,
    fadeColor: saved.number,
    version: saved.cache,
    colors: saved.cache,
    rgba: saved.cache,
    rgbaVersion: saved.cache,
  },
  { restored: (display) => void display.version++ },
);

/** As bytes, a ready table is only its name. */
interface PlainTable {
  name?: ReadyTable;
  results?: Uint8Array;
}
const PLAIN_TABLE = saved.fields<PlainTable>(
  { name: saved.optional(saved.choice(READY_TABLES)), results: saved.optional(saved.numbers(Uint8Array)) },
  { make: () => ({}) },
);

export function colorTableSchema(drawing: Drawing): saved.Schema {
  return saved.converted<ColorTable, PlainTable>(
    PLAIN_TABLE,
    ({ source }) => (typeof source === "string" ? { name: source } : { results: source }),
    ({ name, results = new Uint8Array(0) }) => drawing.readyTables.get(name) ?? new ColorTable(results),
  );
}

export function drawStateSchema(drawing: Drawing): saved.Schema {
  const { graphics } = drawing;
  return saved.fields<DrawState>(
    {
      bounds: saved.fixed,
      onlyBlends: saved.cache,
      blend: saved.optional(colorTableSchema(drawing)),
      target: saved.integer(SCREEN, Number.MAX_VALUE),
      cameraX: SMALL,
      cameraY: SMALL,
      clipLeft: SIDE,
      clipTop: SIDE,
      clipRight: SIDE,
      clipBottom: SIDE,
      dither: saved.number,
      mode: saved.choice(Object.values(Mode)),
      plain: saved.flag,
      remap: saved.numbers(Uint8Array),
      remapped: saved.flag,
      sheet: saved.number,
      font: SMALL,
    },
    {
      make: () => graphics.state.fresh(),
      check: (state) =>
        state.clipLeft <= state.clipRight &&
        state.clipTop <= state.clipBottom &&
        state.remap.every((color) => color < graphics.palette.size),
    },
  );
}

export function drawingState(drawing: Drawing, inMatch: boolean): saved.State {
  const { context, graphics } = drawing;
  const picture = (schema: saved.Schema): saved.Schema => saved.view(schema, () => context.drawsWithAlpha && !inMatch);
  const graphicsSchema = saved.fields<Graphics>(
    {
      screen: picture(LAYER),
      screenStencil: picture(LAYER),
      // Between ticks, these all stand for the screen.
      target: saved.cache,
      stencil: saved.cache,
      under: saved.cache,
      bounds: saved.cache,
      sheetStencil: saved.cache,
      backdrop: saved.cache,
      ofFrames: saved.cache,
      hidesFrames: saved.cache,
      shown: saved.cache,
      display: saved.view(DISPLAY),
      state: drawStateSchema(drawing),
      sheets: SHEETS,
      palette: saved.fixed,
      spriteSize: saved.fixed,
      watchdog: saved.fixed,
    },
    {
      check: ({ state, screen }) =>
        state.target === SCREEN && state.clipRight <= screen.width && state.clipBottom <= screen.height,
      restored: () => graphics.restored(),
    },
  );
  const drawingSchema = saved.fields<Drawing>(
    {
      context: saved.fixed,
      graphics: graphicsSchema,
      builtInFont: saved.fixed,
      moteFont: saved.fixed,
      readyTables: saved.fixed,
      fonts: saved.fixed,
      frames: saved.fixed,
      tickState: saved.fixed,
      font: saved.cache,
      // Each tick begins with it empty.
      queue: saved.cache,
      spareTokens: saved.cache,
    },
    {
      restored(): void {
        drawing.queue.reset();
        // A coroutine that has come back may hold one of them.
        drawing.spareTokens.length = 0;
      },
    },
  );
  return { drawing: [drawing, drawingSchema] };
}
