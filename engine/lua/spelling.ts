// Which known name a misspelt one was meant to be.
import { closest, distance } from "fastest-levenshtein";

/** How many edits away a name may be and still be offered, unless the name is long. */
export const MAX_EDITS = 2;
const LETTERS_PER_EDIT = 2;
/** Nothing is named at such length, and comparing it would take long. */
export const LONGEST_NAME = 64;

/** By default, a long name is allowed more edits than a short one. */
export function nearestName(
  name: string,
  known: readonly string[],
  allowed = Math.max(MAX_EDITS, name.length / LETTERS_PER_EDIT),
): string | undefined {
  if (known.length === 0 || name.length > LONGEST_NAME) return undefined;
  const nearest = closest(name, known);
  return distance(name, nearest) <= allowed ? nearest : undefined;
}

/** What follows "unknown name": the name that was probably meant, or else all that there are. */
export function offerNames(name: string, known: readonly string[]): string {
  const abbreviated = name.length > MAX_EDITS ? known.find((each) => each.startsWith(name)) : undefined;
  const meant = abbreviated ?? nearestName(name, known);
  if (meant !== undefined) return `did you mean '${meant}'?`;
  if (known.length === 1) return `there is only '${known[0]}'`;
  return known.length > 0 ? `there are ${known.join(", ")}` : "there are none";
}
