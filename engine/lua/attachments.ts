// What the engine keeps about a Lua object, such as the sound behind a handle. It lasts as long as the object does,
// and is saved with it.
import type { Attachment } from "./lua.ts";
import type { Schema } from "./schema.ts";
import type { LuaObject } from "./values.ts";

export interface AttachmentKind {
  name: string;
  schema: Schema;
  /** Its place among the kinds. */
  index: number;
}

/** One object's value of one kind. A cell is emptied but never removed. */
export class Cell {
  value: unknown = undefined;
  /** The epoch in which it was last copied for a snapshot. */
  stamp = -1;

  constructor(
    readonly owner: LuaObject,
    readonly kind: AttachmentKind,
  ) {}
}

/** Where an object keeps its cells. In a WeakMap, V8 would keep each handle that a tick makes until a full collection. */
const CELLS = Symbol("cells");
type Owner = { [CELLS]?: Cell[] };

/** Attachments that can be found from their object, for a machine whose heap is looked into. */
export class Attachments {
  readonly kinds: AttachmentKind[] = [];

  /** `touch` is told of a cell before its value can change. */
  constructor(private readonly touch: (cell: Cell) => void) {}

  declare<T>(name: string, schema: Schema): Attachment<T> {
    const kind = { name, schema, index: this.kinds.length };
    this.kinds.push(kind);
    return {
      get: (owner) => {
        const cell = this.find(owner, kind);
        // The caller may change what it is given.
        if (cell) this.touch(cell);
        return cell?.value as T | undefined;
      },
      set: (owner, value) => this.set(owner, kind, value),
    };
  }

  /** In the order of their kinds. Like a WeakMap, it takes any value. */
  of(owner: LuaObject): readonly Cell[] | undefined {
    return (owner as Owner | undefined)?.[CELLS];
  }

  set(owner: LuaObject, kind: AttachmentKind, value: unknown): void {
    const cell = this.find(owner, kind) ?? this.add(new Cell(owner, kind));
    this.touch(cell);
    cell.value = value;
    // The new value may be an old object, which the holder of the attachment can now change.
    this.touch(cell);
  }

  private find(owner: LuaObject, kind: AttachmentKind): Cell | undefined {
    const cells = this.of(owner);
    if (cells) for (const cell of cells) if (cell.kind === kind) return cell;
    return undefined;
  }

  private add(cell: Cell): Cell {
    const cells = this.of(cell.owner);
    (cell.owner as Owner)[CELLS] = cells ? [...cells, cell].sort((a, b) => a.kind.index - b.kind.index) : [cell];
    return cell;
  }
}
