import { TICKS_PER_SECOND } from "../../../cartridge/tick-rate.ts";
import { native } from "../../../lua/binding/declare.ts";
import { field, number, optional, string, table, whole } from "../../../lua/binding/params.ts";
import { LuaFault } from "../../../lua/errors.ts";
import type { Library, Lua } from "../../../lua/lua.ts";
import type { LuaTable, LuaValue } from "../../../lua/values.ts";
import type { Context } from "../../device.ts";
import { fieldsOf, secondsOf } from "../calendar.ts";
import { strftime } from "../strftime.ts";

const NOON = 12;
const WORK_PER_BYTE = 20;
/** Far more than any date needs, and little enough to be written at once. */
const MAX_FORMAT_BYTES = 4096;

function timeOf(lua: Lua, date: LuaTable, zoneMinutes: number): number {
  const [year, month, day] = ["year", "month", "day"].map((name) => field(lua, date, whole(name)));
  const hour = field(lua, date, optional(whole("hour"), NOON));
  const [min, sec] = ["min", "sec"].map((name) => field(lua, date, optional(whole(name), 0)));
  const seconds = secondsOf({ year, month, day, hour, min, sec }, zoneMinutes);
  if (Number.isNaN(seconds)) throw new LuaFault("the date is out of range", "date");
  return seconds;
}

function dateOf(lua: Lua, format: string, seconds: number, localZone: number): LuaValue {
  if (format.length > MAX_FORMAT_BYTES) throw new LuaFault(`longer than ${MAX_FORMAT_BYTES} bytes`, "format");
  const [zone, wanted] = format.startsWith("!") ? [0, format.slice(1)] : [localZone, format];
  const fields = fieldsOf(seconds, zone);
  if (!fields) throw new LuaFault("the time is out of range", "time");
  if (wanted.startsWith("*t")) return lua.from({ ...fields, isdst: false });
  lua.spend(wanted.length * WORK_PER_BYTE);
  return strftime(wanted, fields, zone, (letter) => {
    throw new LuaFault(`invalid conversion specifier '%${letter}'`, "format");
  });
}

export function osLibrary(context: Context): Library {
  const { lua } = context;
  const now = (): number => context.startDate.seconds + Math.floor(context.ticks / TICKS_PER_SECOND);
  return {
    name: "os",
    doc: "The date and the time. They start at the player's own and move on by ticks, so a replay sees the same. Headless, a run starts at noon on 1 January 2000, in UTC.",
    members: [
      native({
        name: "clock",
        doc: "Seconds of game time since the game started. It stands still within a tick, so it cannot time code.",
        params: [],
        returns: "number",
        example: "local began = os.clock()",
        run: () => context.ticks / TICKS_PER_SECOND,
      }),
      native({
        name: "date",
        doc: "A time, by default the present, as text with the conversions of C's `strftime`; or for `\"*t\"` as a table. A `!` in front gives UTC, and not the player's zone.",
        params: [optional(string("format"), "%c"), optional(whole("time"))],
        returns: "string|table",
        example:
          'local daily = math.rng(tonumber(os.date("!%Y%m%d")))\nconsole.log(os.date("*t").hour, daily.random(9))',
        run: (format, time) => dateOf(lua, format, time ?? now(), context.startDate.zoneMinutes),
      }),
      native({
        name: "difftime",
        doc: "The seconds from `earlier` to `later`.",
        params: [number("later"), optional(number("earlier"), 0)],
        returns: "number",
        example: 'local away = os.difftime(os.time(), floppy.get("last_visit") or os.time())',
        run: (later, earlier) => later - earlier,
      }),
      native({
        name: "getenv",
        doc: "Always nil: a game has no environment variables.",
        params: [string("name")],
        returns: "nil",
        example: 'assert(os.getenv("HOME") == nil)',
        run: () => undefined,
      }),
      native({
        name: "time",
        doc: "Whole seconds since 1970: now, or at a date `{year, month, day, hour, min, sec}` in the player's zone.",
        params: [optional(table("date"))],
        returns: "integer",
        example: "math.randomseed(os.time())\nassert(os.time({ year = 2030, month = 1, day = 1 }) > 0)",
        run: (date) => (date ? timeOf(lua, date, context.startDate.zoneMinutes) : now()),
      }),
    ],
  };
}
