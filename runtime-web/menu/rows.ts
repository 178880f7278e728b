// The common kinds of row.
import type { Menu, Page, Row } from "./menu.ts";

export function backRow(menu: Menu, label = "Back"): Row {
  return { label, press: () => menu.back() };
}

/** Opens another page. */
export function linkRow(menu: Menu, label: string, make: () => Page): Row {
  return { label: `${menu.say(label)}…`, press: () => menu.push(make) };
}

export function toggleRow(label: string, on: boolean, set: (on: boolean) => void): Row {
  return { label, value: on ? "On" : "Off", adjust: () => set(!on), press: () => set(!on) };
}

/** `names` has what each choice is called, in order. */
export function choiceRow<T extends string>(
  label: string,
  names: Record<T, string>,
  now: T,
  set: (value: T) => void,
): Row {
  const all = Object.keys(names) as T[];
  const adjust = (step: number): void => set(all[(all.indexOf(now) + step + all.length) % all.length]);
  return { label, value: names[now], adjust, press: () => adjust(1) };
}
