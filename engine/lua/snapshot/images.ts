// Images of what Lua's heap is made of: tables, boxes, coroutines, and what the engine has attached to them.
import type { Cell } from "../attachments.ts";
import type { CoroutineStatus } from "../binding/coroutines.ts";
import { type Callee, type Core, type FrameRecord, Thread } from "../compiled/convention.ts";
import { type Coroutine, type CoroutineState, STATE } from "../compiled/coroutines.ts";
import { revive } from "../compiled/frames.ts";
import type { Box } from "../compiled/inspect.ts";
import { STAMP, type Stamped, type Table } from "../compiled/layout.ts";
import type { LuaValue } from "../values.ts";
import type { Image } from "./image.ts";
import { TableImage } from "./tables.ts";

const SMALL_IMAGE_BYTES = 64;
const FRAME_BYTES = 128;

export function isBox(object: object): object is Box {
  return object instanceof Object && typeof object === "object";
}

export function isTableObject(object: object): object is Table {
  return !(object instanceof Thread || isBox(object));
}

/** Among the images since a snapshot, one with no stamp may be of a table that was made later. */
export function isOfOlderTable(image: Image): image is TableImage {
  return image instanceof TableImage && image.stamp >= 0;
}

export function stampOf(object: object): number | undefined {
  return object instanceof Thread ? (object as Coroutine)[STATE].stamp : (object as Stamped)[STAMP];
}

export function stampObject(object: object, epoch: number): void {
  if (object instanceof Thread) (object as Coroutine)[STATE].stamp = epoch;
  else (object as Stamped)[STAMP] = epoch;
}

/** The name of a box's variable, as its key. It comes before the stamp. */
export function keyOfBox(box: Box): string {
  for (const key in box) return key;
  return "";
}

/** The records of a coroutine's frames, outermost first. */
export function recordsOf({ frames, records }: CoroutineState): FrameRecord[] {
  const held = records.slice(0, frames.length);
  if (held.includes(undefined)) throw new Error("A coroutine waits in a frame that has left no record.");
  return held as FrameRecord[];
}

/** Gives a coroutine these frames. Those that have not run since they left their records are kept. */
export function setFrames(core: Core, state: CoroutineState, records: readonly FrameRecord[]): void {
  const { frames } = state;
  for (const [at, record] of records.entries()) {
    if (at < frames.length && state.records[at] === record) continue;
    ({ frame: frames[at], place: state.places[at] } = revive(core, record));
    state.records[at] = record;
  }
  frames.length = records.length;
  core.record = undefined;
}

class BoxImage implements Image {
  readonly stamp: number;
  readonly bytes = SMALL_IMAGE_BYTES;
  private readonly key: string;
  private readonly value: LuaValue;

  constructor(readonly target: Box) {
    this.stamp = (target as Stamped)[STAMP] ?? -1;
    this.key = keyOfBox(target);
    this.value = target[this.key];
  }

  restore(): void {
    this.target[this.key] = this.value;
    this.target[STAMP] = this.stamp;
  }

  again(): Image {
    return new BoxImage(this.target);
  }

  differs(): boolean {
    return !Object.is(this.target[this.key], this.value);
  }
}

class CoroutineImage implements Image {
  readonly stamp: number;
  private readonly status: CoroutineStatus;
  private readonly body: Callee | undefined;
  private readonly records: FrameRecord[];

  constructor(
    private readonly core: Core,
    readonly target: Coroutine,
  ) {
    ({ stamp: this.stamp, status: this.status, body: this.body } = target[STATE]);
    this.records = recordsOf(target[STATE]);
  }

  get bytes(): number {
    return SMALL_IMAGE_BYTES + this.records.length * FRAME_BYTES;
  }

  restore(): void {
    const state = this.target[STATE];
    state.stamp = this.stamp;
    state.status = this.status;
    state.body = this.body;
    setFrames(this.core, state, this.records);
  }

  again(): Image {
    return new CoroutineImage(this.core, this.target);
  }

  /** It is copied only when it is resumed. */
  differs(): boolean {
    return true;
  }
}

export class CellImage implements Image {
  readonly stamp: number;
  readonly bytes = SMALL_IMAGE_BYTES;
  private readonly value: unknown;

  constructor(readonly target: Cell) {
    ({ stamp: this.stamp, value: this.value } = target);
  }

  restore(): void {
    this.target.stamp = this.stamp;
    this.target.value = this.value;
  }

  again(): Image {
    return new CellImage(this.target);
  }
}

/** For a table, a box or a coroutine. */
export function imageOf(core: Core, object: object): Image {
  if (object instanceof Thread) return new CoroutineImage(core, object as Coroutine);
  return isBox(object) ? new BoxImage(object) : new TableImage(object as Table);
}
