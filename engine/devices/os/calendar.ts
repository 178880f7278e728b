// The console's calendar. Its zone is a fixed offset, so no rule of the player's device can change a run.

const SECONDS_PER_MINUTE = 60;
const MILLISECONDS = 1000;
const MILLISECONDS_PER_DAY = 86_400_000;

/** A date as Lua spells it: months and days count from 1, and `wday` 1 is Sunday. */
export interface DateFields {
  year: number;
  month: number;
  day: number;
  hour: number;
  min: number;
  sec: number;
  wday: number;
  yday: number;
}

/** A field beyond its range carries into the next, as in C's `mktime`. NaN if the date is out of reach. */
export function secondsOf(fields: Omit<DateFields, "wday" | "yday">, zoneMinutes: number): number {
  // Date.UTC would take the years 0 to 99 for 1900 to 1999.
  const date = new Date(0);
  date.setUTCFullYear(fields.year, fields.month - 1, fields.day);
  return date.setUTCHours(fields.hour, fields.min - zoneMinutes, fields.sec) / MILLISECONDS;
}

/** Undefined if the time is out of reach: more than about 270,000 years away. */
export function fieldsOf(seconds: number, zoneMinutes: number): DateFields | undefined {
  const date = new Date((seconds + zoneMinutes * SECONDS_PER_MINUTE) * MILLISECONDS);
  const newYear = new Date(date).setUTCMonth(0, 1);
  if (Number.isNaN(newYear)) return undefined;
  return {
    year: date.getUTCFullYear(),
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    min: date.getUTCMinutes(),
    sec: date.getUTCSeconds(),
    wday: date.getUTCDay() + 1,
    yday: (date.getTime() - newYear) / MILLISECONDS_PER_DAY + 1,
  };
}
