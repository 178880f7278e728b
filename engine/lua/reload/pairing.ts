// Works out which objects are "the same one" in the old rehearsal, the new one and the running game, by following
// the same slots from their globals. In the running game it follows them as they were when its top level had just run.
import type { Routine } from "../compiled/chunk.ts";
import { inspect } from "../compiled/inspect.ts";
import { isBox, isNode, isTableNode, type Node, pathOf, type Slots, type World } from "./graph.ts";

export interface Match {
  before: Node;
  after: Node;
  live: Node;
}

export interface Rehearsed {
  world: World;
  nodes: Map<Node, Slots>;
}

export class Pairing {
  /** By the object in the new rehearsal. */
  readonly matches = new Map<unknown, Match>();
  private readonly taken = new Set<Node>();

  constructor(
    readonly before: Rehearsed,
    readonly after: Rehearsed,
    private readonly recipes: ReadonlyMap<unknown, string>,
    /** Routines that are in both versions, and so are not one another's edits. */
    private readonly kept: ReadonlySet<Routine>,
  ) {}

  pair(live: World, initial: ReadonlyMap<Node, Slots>): void {
    const { before, after } = this;
    let level: Partial<Record<keyof Match, unknown>>[] = [
      { before: before.world.globals, after: after.world.globals, live: live.globals },
      ...[...after.world.locals].map(([id, box]) => ({
        before: before.world.locals.get(id),
        after: box,
        live: live.locals.get(id),
      })),
    ];
    while (level.length > 0) {
      const accepted = this.accept(level.filter((match): match is Match => this.isPossible(match)));
      level = accepted.flatMap((match) =>
        [...(after.nodes.get(match.after) ?? [])]
          .filter(([, value]) => isNode(value))
          .map(([key, value]) => ({
            before: before.nodes.get(match.before)?.get(key),
            after: value,
            live: initial.get(match.live)?.get(key),
          })),
      );
    }
  }

  private isPossible({ before, after, live }: Partial<Record<keyof Match, unknown>>): boolean {
    if (!isNode(before) || !isNode(after) || !isNode(live) || before === after) return false;
    if (isBox(after)) return isBox(before) && isBox(live);
    if (isTableNode(after))
      return isTableNode(before) && isTableNode(live) && this.recipes.get(before) === this.recipes.get(after);
    const [old, fresh] = [inspect(before), inspect(after)];
    if (old && fresh) {
      if (this.kept.has(old.routine) || this.kept.has(fresh.routine)) return old.routine === fresh.routine;
      return pathOf(old.routine.proto) === pathOf(fresh.routine.proto);
    }
    // Coroutines, and functions that natives made, cannot be compared: they are taken to be unedited.
    return !old && !fresh && typeof before === typeof after && !isBox(before) && !isTableNode(before);
  }

  /** After `scene = Menu` is edited to `scene = Game`, the old `Menu` has two claims on it, and the likelier wins. */
  private accept(candidates: Match[]): Match[] {
    const claims = new Map<Node, Node>();
    const isDisputed = candidates.some(({ before, after }) => {
      const disputed = (claims.get(before) ?? after) !== after || (claims.get(after) ?? before) !== before;
      claims.set(before, after).set(after, before);
      return disputed;
    });
    const scores = new Map(candidates.map((match) => [match, isDisputed ? this.likeness(match) : 0]));
    return candidates
      .sort((a, b) => (scores.get(b) as number) - (scores.get(a) as number))
      .filter((match) => {
        if (this.matches.has(match.after) || this.taken.has(match.before)) return false;
        this.matches.set(match.after, match);
        this.taken.add(match.before);
        return true;
      });
  }

  /** The share of their slots that look alike: functions by their names, and other objects by their sizes. */
  private likeness({ before, after }: Match): number {
    const [old, fresh] = [this.before.nodes.get(before) ?? new Map(), this.after.nodes.get(after) ?? new Map()];
    const outline = (value: unknown): unknown => {
      const closure = inspect(value);
      if (closure) return pathOf(closure.routine.proto);
      return isNode(value) ? (this.after.nodes.get(value) ?? this.before.nodes.get(value))?.size : value;
    };
    let shared = 0;
    for (const [key, value] of fresh) if (outline(value) === outline(old.get(key))) shared++;
    return (2 * shared + 1) / (old.size + fresh.size + 1);
  }
}
