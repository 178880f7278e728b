// Applies to the running game what differs between the two rehearsals, slot by slot, and leaves the rest of it alone.
import { type Box, inspect } from "../compiled/inspect.ts";
import { ITEMS, META, type Table } from "../compiled/table.ts";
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
  private readonly changed = new Set<Node>();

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
    for (const match of containers) this.mergeSlots(match);
    for (const match of containers) this.restoreEdited(match);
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
      this.changed.add(live);
    }
  }

  /** The game may have added and removed items since, so a list of another length replaces the whole list. */
  private replaceItems(live: Table, fresh: Table): void {
    for (let index = live[ITEMS].length; index > 0; index--) writeSlot(live, index, undefined);
    for (const [index, item] of fresh[ITEMS].entries()) writeSlot(live, index + 1, this.carry(item));
  }

  /** An edited table takes its variable back, if the game has since put one of its own making there. */
  private restoreEdited({ after, live }: Match): void {
    if (!isBox(live) && live !== this.live.globals) return;
    for (const [key, value] of this.pairing.after.nodes.get(after) as Slots) {
      const edited = this.pairing.matches.get(value)?.live;
      const current = edited && this.changed.has(edited) ? readSlot(live, key) : edited;
      const isMadeAtTopLevel = (): boolean =>
        [...this.pairing.matches.values()].some((match) => match.live === current);
      if (
        current !== edited &&
        isTableNode(current) &&
        current[META] === (edited as Table)[META] &&
        !isMadeAtTopLevel()
      ) {
        writeSlot(live, key, edited);
      }
    }
  }
}
