// Colours inside a text: "Take the [gold]key[/]". Only the names that a style lists are tags, and all else stays text.

const TAG = /\[(\/|[\w-]+)\]/g;

/** A stretch of one colour, up to the start of the next. */
export interface Run {
  start: number;
  /** Both are missing for the style's own colour. */
  name?: string;
  color?: number;
}

export interface MarkedText {
  /** With the tags taken out. */
  text: string;
  runs: readonly Run[];
}

/** Tags nest. `colorOf` gives nothing for a name that is no tag. */
export function parseMarkup(source: string, colorOf: (name: string) => number | undefined): MarkedText {
  const runs: Run[] = [];
  const open: Run[] = [];
  let removed = 0;
  const text = source.replace(TAG, (tag, name: string, at: number) => {
    const start = at - removed;
    const color = name === "/" ? undefined : colorOf(name);
    if (color !== undefined) open.push({ start, name, color });
    else if (name !== "/" || !open.pop()) return tag;
    runs.push({ ...open.at(-1), start });
    removed += tag.length;
    return "";
  });
  return { text, runs };
}

/** Pieces of a text, in order, each with the tags that it needs to be drawn alone. */
export function markedSlices({ text, runs }: MarkedText, pieces: readonly [start: number, end: number][]): string[] {
  let next = 0;
  return pieces.map(([start, end]) => {
    let slice = "";
    for (let at = start; at < end; ) {
      while (runs[next]?.start <= at) next++;
      const stop = Math.min(runs[next]?.start ?? end, end);
      const name = runs[next - 1]?.name;
      slice += name === undefined ? text.slice(at, stop) : `[${name}]${text.slice(at, stop)}[/]`;
      at = stop;
    }
    return slice;
  });
}
