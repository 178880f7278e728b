// The string keys of a table that has a metatable, in the order of order.ts, with their values. Objects of one class
// have their properties in the same order, so each such order is sorted once.
import { fields, isPart, type Table } from "../compiled/layout.ts";
import type { LuaValue } from "../values.ts";

/** Tables that are used as dictionaries have ever new keys. */
const MOST_NODES = 20_000;

interface Sorted {
  keys: string[];
  /** For each key, the index of its value. */
  places: number[];
  /** Valid until the next `read`. */
  values: LuaValue[];
}

/** Stands for the keys that lead to it. */
class Node {
  sorted: Sorted | undefined = undefined;
  /** The child that was last asked for. */
  last: Node | undefined = undefined;
  children: Map<string, Node> | undefined = undefined;

  constructor(
    readonly key: string,
    readonly parent: Node | undefined,
  ) {}
}

export class SortedFields {
  private root = new Node("", undefined);
  private nodes = 0;
  private readonly values: LuaValue[] = [undefined];

  read(table: Table): Sorted {
    const { values } = this;
    const properties = fields(table);
    if (this.nodes > MOST_NODES) [this.root, this.nodes] = [new Node("", undefined), 0];
    let node = this.root;
    let count = 0;
    for (const key in properties) {
      const value = properties[key];
      if (value === undefined || isPart(key)) continue;
      node = node.last?.key === key ? node.last : this.child(node, key);
      values[count++] = value;
    }
    return node.sorted ?? this.sort(node);
  }

  private child(node: Node, key: string): Node {
    node.children ??= new Map();
    node.last = node.children.get(key);
    if (!node.last) {
      node.last = new Node(key, node);
      node.children.set(key, node.last);
      this.nodes++;
    }
    return node.last;
  }

  private sort(node: Node): Sorted {
    const listed: string[] = [];
    for (let at = node; at.parent; at = at.parent) listed.push(at.key);
    listed.reverse();
    const places = [...listed.keys()].sort((a, b) => (listed[a] < listed[b] ? -1 : 1));
    this.nodes += listed.length >> 2;
    node.sorted = { keys: places.map((at) => listed[at]), places, values: this.values };
    return node.sorted;
  }
}
