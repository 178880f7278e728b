import type { ObjectExpression, ObjectPropertyKind } from "oxc-parser";

/** A stretch of source, and what is to stand in its place. */
export interface Cut {
  start: number;
  end: number;
  text?: string;
}

export function withCuts(source: string, cuts: readonly Cut[]): string {
  let [kept, at] = ["", 0];
  for (const { start, end, text = "" } of cuts.toSorted((a, b) => a.start - b.start)) {
    // One inside another has gone with it.
    if (start < at) continue;
    kept += source.slice(at, start) + text;
    at = end;
  }
  return kept + source.slice(at);
}

/** Of the chosen properties of an object, each up to the next or to the closing brace, which takes the comma along. */
export function cutsOf(
  { properties, end }: ObjectExpression,
  isChosen: (property: ObjectPropertyKind) => boolean,
): Cut[] {
  return properties.flatMap((property, at) =>
    isChosen(property) ? { start: property.start, end: properties[at + 1]?.start ?? end - 1 } : [],
  );
}
