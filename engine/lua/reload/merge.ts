// Applies to the running game what differs between the two rehearsals, slot by slot, and leaves the rest of it alone.
import { type Box, inspect } from "../compiled/inspect.ts";
import { ITEMS, META, type Table } from "../compiled/layout.ts";
import { metatableOf } from "../compiled/meta.ts";
import { isBox, isNode, isTableNode, type Node, readSlot, type Slots, type World, writeSlot } from "./graph.ts";
import type { Match, Pairing } from "./pairing.ts";

/** A slot of a table in the running game that an edit has set. */
export interface Edit {
  table: Table;
  key: unknown;
  before: unknown;
  after: unknown;
}

export class Merge {
  readonly edits: Edit[] = [];
  private readonly remade = new Map<unknown, unknown>();
  private readonly adopted = new Set<Node>();

  /** `originals` gives the library function behind each stand-in of the rehearsals. */
  constructor(
    private readonly pairing: Pairing,
    private readonly live: World,
    private readonly originals: ReadonlyMap<unknown, unknown>,
    private readonly isEdited: (node: Node, key: unknown) => boolean,
  ) {}

  /** A value of the new rehearsal as the running game has it. What is new is moved over, and tied to what is not. */
  carry(value: unknown): unknown {
    if (!isNode(value) || !this.pairing.after.nodes.has(value)) return value;
    if (this.remade.has(value)) return this.remade.get(value);
    const closure = inspect(value);
    if (closure) {
      this.remade.set(value, closure.routine.make(...closure.upvalues.map((upvalue) => this.carry(upvalue))));
      return this.remade.get(value);
    }
    const known = this.originals.get(value) ?? this.pairing.matches.get(value)?.live;
    if (!known && (isBox(value) || isTableNode(value))) this.adopted.add(value);
    return known ?? value;
  }

  apply(): void {
    const { matches, after } = this.pairing;
    const containers = [...matches.values()].filter(({ live }) => isBox(live) || isTableNode(live));
    const replacements = this.findReplacements(containers);
    for (const match of [...containers, ...replacements]) this.mergeSlots(match);
    for (const [id, box] of after.world.locals) this.live.locals.set(id, this.carry(box) as Box);
    // The set grows as this goes.
    for (const node of this.adopted) {
      for (const [key, value] of after.nodes.get(node) as Slots) {
        if (this.carry(key) !== key) writeSlot(node, key, undefined);
        writeSlot(node, this.carry(key), this.carry(value));
      }
    }
  }

  private isUnedited(before: unknown, after: unknown): boolean {
    const original = (value: unknown): unknown => this.originals.get(value) ?? value;
    return (
      Object.is(original(before), original(after)) ||
      (isNode(after) && this.pairing.matches.get(after)?.before === before && isNode(before))
    );
  }

  private mergeSlots({ before, after, live }: Match): void {
    const [old, fresh] = [this.pairing.before.nodes.get(before) as Slots, this.pairing.after.nodes.get(after) as Slots];
    const isNewList = isTableNode(live) && (before as Table)[ITEMS].length !== (after as Table)[ITEMS].length;
    if (isNewList) this.replaceItems(live, after as Table);
    for (const key of new Set([...old.keys(), ...fresh.keys()])) {
      const [was, now] = [old.get(key), fresh.get(key)];
      // An object as a key belongs to one rehearsal only, so there is nothing to compare it with.
      if (isNode(key) || this.isUnedited(was, now)) continue;
      // A global whose line has moved into `_init` would otherwise be gone until a restart.
      if (now === undefined && live === this.live.globals && typeof was !== "function") continue;
      const isInPlay = !isNode(was) && !isNode(now) && !isNewList && !Object.is(readSlot(live, key), was);
      if (isInPlay && !this.isEdited(after, key)) continue;
      const carried = this.carry(now);
      if (isTableNode(live) && key !== META) this.edits.push({ table: live, key, before: was, after: carried });
      writeSlot(live, key, carried);
    }
  }

  /** The game may have added and removed items since, so a list of another length replaces the whole list. */
  private replaceItems(live: Table, fresh: Table): void {
    for (let index = live[ITEMS].length; index > 0; index--) writeSlot(live, index, undefined);
    for (const [index, item] of fresh[ITEMS].entries()) writeSlot(live, index + 1, this.carry(item));
  }

  /**
   * Tables that the game has put in the place of the top level's, as when `_init` runs `game = { score = 0, speed = 2 }`
   * over `local game = { score = 0, speed = 2 }`. An edit of `speed` is meant for the table that is in play.
   */
  private findReplacements(containers: readonly Match[]): Match[] {
    const { matches, after } = this.pairing;
    const taken = new Set<unknown>(containers.map(({ live }) => live));
    const holders = [...containers];
    // The list grows as this goes, since a replacement holds tables of its own.
    for (const [at, holder] of holders.entries()) {
      for (const [key, value] of after.nodes.get(holder.after) as Slots) {
        const match = matches.get(value);
        // In a list that the game has kept, another item at the same index is another thing: the list has been shifted.
        if (!match || !isTableNode(match.live) || isNode(key) || (typeof key === "number" && at < containers.length))
          continue;
        const current = readSlot(holder.live, key);
        if (!isTableNode(current) || taken.has(current) || metatableOf(current) !== metatableOf(match.live)) continue;
        taken.add(current);
        holders.push({ ...match, live: current });
      }
    }
    return holders.slice(containers.length);
  }
}
