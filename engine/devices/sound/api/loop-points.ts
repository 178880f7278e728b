import type { Piece } from "../../../cartridge/sound/piece.ts";
import { field, number, optional } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Lua } from "../../../lua/lua.ts";
import type { LuaTable } from "../../../lua/values.ts";
import type { LoopPoints } from "../output.ts";

const START = optional(number("loop_start"));
const END = optional(number("loop_end"));
export const LOOP_POINT_KEYS = [START.name, END.name];

/** An end beyond the file's is its end, since nobody knows a file's length to the frame. */
export function readLoopPoints(lua: Lua, options: LuaTable, piece: Piece | undefined): LoopPoints {
  const points = { loopStart: field(lua, options, START), loopEnd: field(lua, options, END) };
  if (points.loopStart === undefined && points.loopEnd === undefined) return points;
  const file = piece?.file;
  if (!file) throw new LuaFault("loop_start and loop_end are for WAV, Ogg, MP3 and FLAC files", "options");
  const start = points.loopStart ?? file.loopStart / file.rate;
  const end = Math.min(points.loopEnd ?? file.loopEnd / file.rate, file.frames / file.rate);
  if (start >= 0 && start < end) return points;
  throw new LuaFault(
    `the loop must start between 0 and its end at ${Number(end.toFixed(3))} seconds, not at ${start}`,
    "options",
  );
}
