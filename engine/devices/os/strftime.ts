// The conversions of C99's `strftime`, in the "C" locale.
import { type DateFields, fieldsOf, secondsOf } from "./calendar.ts";

const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const MONTHS = "January February March April May June July August September October November December".split(" ");
const WEEK = 7;
const THURSDAY = 4;

/** Conversions that stand for several others. */
const COMPOUND: Record<string, string> = {
  c: "%a %b %e %H:%M:%S %Y",
  D: "%m/%d/%y",
  F: "%Y-%m-%d",
  h: "%b",
  r: "%I:%M:%S %p",
  R: "%H:%M",
  T: "%H:%M:%S",
  x: "%D",
  X: "%T",
};

const two = (value: number): string => `${value}`.padStart(2, "0");
/** From 1 for Monday to 7 for Sunday. */
const isoDay = ({ wday }: DateFields): number => wday - 1 || WEEK;

/** An ISO week belongs to the year that its Thursday is in. */
function thursdayOf(date: DateFields): DateFields {
  return fieldsOf(secondsOf({ ...date, day: date.day + THURSDAY - isoDay(date) }, 0), 0) ?? date;
}

function zoneOffset(minutes: number): string {
  return `${minutes < 0 ? "-" : "+"}${two(Math.floor(Math.abs(minutes) / 60))}${two(Math.abs(minutes) % 60)}`;
}

const SIMPLE: Record<string, (date: DateFields, zoneMinutes: number) => string | number> = {
  a: ({ wday }) => DAYS[wday - 1].slice(0, 3),
  A: ({ wday }) => DAYS[wday - 1],
  b: ({ month }) => MONTHS[month - 1].slice(0, 3),
  B: ({ month }) => MONTHS[month - 1],
  C: ({ year }) => two(Math.floor(year / 100)),
  d: ({ day }) => two(day),
  e: ({ day }) => `${day}`.padStart(2),
  g: (date) => two(Math.abs(thursdayOf(date).year) % 100),
  G: (date) => thursdayOf(date).year,
  H: ({ hour }) => two(hour),
  I: ({ hour }) => two(hour % 12 || 12),
  j: ({ yday }) => `${yday}`.padStart(3, "0"),
  m: ({ month }) => two(month),
  M: ({ min }) => two(min),
  n: () => "\n",
  p: ({ hour }) => (hour < 12 ? "AM" : "PM"),
  S: ({ sec }) => two(sec),
  t: () => "\t",
  u: isoDay,
  U: ({ yday, wday }) => two(Math.floor((yday + WEEK - wday) / WEEK)),
  V: (date) => two(Math.ceil(thursdayOf(date).yday / WEEK)),
  w: ({ wday }) => wday - 1,
  W: (date) => two(Math.floor((date.yday + WEEK - isoDay(date)) / WEEK)),
  y: ({ year }) => two(Math.abs(year) % 100),
  Y: ({ year }) => year,
  z: (_, zone) => zoneOffset(zone),
  Z: (_, zone) => (zone === 0 ? "UTC" : zoneOffset(zone)),
  "%": () => "%",
};

/** `unknown` is told of a letter that is no conversion. `E` and `O` before one change nothing in this locale. */
export function strftime(format: string, date: DateFields, zone: number, unknown: (letter: string) => never): string {
  return format.replace(/%[EO]?(.?)/gs, (_, letter: string) => {
    if (letter in COMPOUND) return strftime(COMPOUND[letter], date, zone, unknown);
    return letter in SIMPLE ? `${SIMPLE[letter](date, zone)}` : unknown(letter);
  });
}
