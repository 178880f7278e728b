// Tells a value whose own initialiser was edited from one that was only worked out from it. With `width` edited,
// `local x = width / 2` comes out differently too, but the player should stay where they are.
import { boxKey } from "../compiled/convention.ts";
import { isBox, isTableNode, type Node, type Slots } from "./graph.ts";

/** The names before each `=` of a line. The bounds keep a long line of data quick. */
const TARGETS = /\b(\w+(?:\s*,\s*\w+){0,15})\s*=(?!=)/g;
const WITHOUT_CODE = /^\s*(--.*)?$/s;

/** A file's lines before and after a save. */
export type LineEdit = readonly [before: readonly string[], after: readonly string[]];

/** Undefined if an edited line assigns to nothing, since it may then be a part of any value. */
function namesAssigned(edits: readonly LineEdit[]): Set<string> | undefined {
  const edited = edits.flatMap(([before, after]) => {
    const kept = new Set(before);
    return after.filter((line) => !kept.has(line) && !WITHOUT_CODE.test(line));
  });
  const names = edited.map((line) => [...line.matchAll(TARGETS)].flatMap(([, list]) => list.split(/\s*,\s*/)));
  return edited.length > 0 && names.every((found) => found.length > 0) ? new Set(names.flat()) : undefined;
}

/** Whether an edited line may have set a slot of the new rehearsal: it names the slot, or a table around it. */
export function editedSlots(
  edits: readonly LineEdit[],
  nodes: Map<Node, Slots>,
): (node: Node, key: unknown) => boolean {
  const names = namesAssigned(edits);
  if (!names) return () => true;
  const boxKeys = new Set([...names].map(boxKey));
  const isNamed = (node: Node, key: unknown): boolean => (isBox(node) ? boxKeys : names).has(key as string);
  const inside = new Set<Node>();
  for (const [node, slots] of nodes) {
    for (const [key, value] of slots) if (isTableNode(value) && isNamed(node, key)) inside.add(value);
  }
  // The set grows as this goes.
  for (const table of inside)
    for (const value of nodes.get(table)?.values() ?? []) if (isTableNode(value)) inside.add(value);
  return (node, key) => inside.has(node) || isNamed(node, key);
}
