// Snapshots that are restored in place.
//
// A snapshot is not a copy of the console, but the changes that turn a neighbouring snapshot into it. They form a
// tree whose root, `base`, is the one that was last saved or restored, and `changes` turn the live console into that.
// Restoring walks from the root to the snapshot and reverses each link on the way, so that any snapshot can be
// restored, in any order, at a cost that depends only on what was written in between.
import type { Cell } from "../attachments.ts";
import type { CompiledLua } from "../compiled/compiled.ts";
import type { Journal } from "../machine.ts";
import type { Schema, State } from "../schema.ts";
import { DeviceWatch, type Shadow } from "./device-watch.ts";
import type { Image } from "./image.ts";
import { CellImage, imageOf, isOfOlderTable, stampObject } from "./images.ts";
import { Snapshot } from "./snapshot.ts";
import { deviceImage, eachObject, eachPart, StateImage } from "./state-images.ts";
import type { TableImage } from "./tables.ts";

export interface Visit {
  /** What had been written since the snapshot, but for the older tables. */
  first: readonly Image[];
  /** What the visit has written, but for `tables`. */
  second: readonly Image[];
  /** Those older tables as they were before the visit, and the ones among them that it has left otherwise. */
  tables: readonly TableImage[];
  unlike: readonly TableImage[];
  /** The devices' older objects that it may have left otherwise. */
  parts: readonly Shadow[];
}

export class History implements Journal {
  private base: Snapshot | undefined = undefined;
  private changes: Image[] = [];
  /** The objects outside Lua that `changes` has an image of. */
  private copied = new Set<object>();
  private readonly devices: DeviceWatch;
  private lastEpoch = 0;
  private readonly kept = new Set<Snapshot>();
  /** While work runs that will be undone, it hears of each table, box and coroutine before that is first changed. */
  private undoing?: (object: object) => void;

  constructor(
    private readonly lua: CompiledLua,
    roots: State,
  ) {
    this.devices = new DeviceWatch(roots, lua);
    lua.journal = this;
  }

  /** An estimate of the bytes that the snapshots take. */
  get memory(): number {
    let bytes = 0;
    for (const snapshot of this.kept) bytes += snapshot.bytes;
    return bytes;
  }

  touchObject(object: object): void {
    this.undoing?.(object);
    if (this.base || this.undoing) this.changes.push(imageOf(this.lua, object));
    stampObject(object, this.lua.epoch);
  }

  touchCell(cell: Cell): void {
    if (!this.base && !this.undoing) return;
    const { schema } = cell.kind;
    if (cell.stamp !== this.lua.epoch && !(this.undoing && schema.kind === "view")) {
      this.changes.push(new CellImage(cell));
      cell.stamp = this.lua.epoch;
    }
    eachObject(cell.value, schema, undefined, this.copy);
  }

  touchState(object: object, schema: Schema): void {
    if (this.base || this.undoing) eachObject(object, schema, undefined, this.copy);
  }

  save(): Snapshot {
    const [earlier, snapshot] = [this.base, new Snapshot(this.lastEpoch)];
    this.devices.update(this.keep);
    earlier?.link(snapshot, this.changes);
    this.base = snapshot;
    this.kept.add(snapshot);
    if (earlier) this.prune(earlier);
    this.beginEpoch();
    return snapshot;
  }

  restore(snapshot: Snapshot): void {
    const path = this.pathFrom(snapshot);
    this.devices.eachStale(this.keep);
    const applied = [this.changes];
    for (const image of this.changes) image.restore();
    for (let at = path.length - 2; at >= 0; at--) {
      const { changes } = path[at];
      const reversed = changes.map((image) => image.again());
      for (const image of changes) image.restore();
      applied.push(changes);
      path[at].link(undefined, []);
      path[at + 1].link(path[at], reversed);
    }
    this.arrive(snapshot, applied);
    this.prune(path[path.length - 1]);
  }

  /** As `restore`, but it releases the snapshots on the way. Each object is then written only once, however far it goes. */
  goBack(snapshot: Snapshot): void {
    const path = this.pathFrom(snapshot);
    const later = path.slice(1).reverse();
    if (later.some(({ epoch, previous }) => previous.size > 1 || [...previous][0].epoch > epoch)) {
      this.restore(snapshot);
      for (const each of later) this.release(each);
      return;
    }
    this.devices.eachStale(this.keep);
    const images = this.writtenSince(snapshot).reverse();
    for (const image of images) image.restore();
    for (const each of path) each.link(undefined, []);
    for (const each of later) {
      each.released = true;
      this.kept.delete(each);
    }
    this.arrive(snapshot, [images]);
  }

  release(snapshot: Snapshot): void {
    snapshot.released = true;
    if (this.kept.has(snapshot)) this.prune(snapshot);
  }

  /**
   * Makes an earlier snapshot of this line of play lead straight to the one that was just saved, which makes a long
   * way short. Only an ancestor will do: another might stand between two snapshots that share an object which it lacks.
   */
  shortcut(snapshot: Snapshot): void {
    for (let { next } = snapshot; next?.next; { next } = snapshot) {
      snapshot.link(next.next, merged(snapshot, next.changes));
      this.prune(next);
    }
  }

  /** As `shortcut`, and then makes the snapshot small, for keeping long. Nothing may have run since the last save. */
  compact(snapshot: Snapshot): void {
    this.shortcut(snapshot);
    // What the devices no longer hold may be taken up again and changed, with no image of it being made.
    const needed = snapshot.changes.filter((image) => !(this.devices.has(image.target) && image.isCurrent?.()));
    snapshot.link(
      snapshot.next,
      needed.map((image) => image.packed?.() ?? image),
    );
  }

  /**
   * Runs `work` with no debugger, and then takes back all that it did but for the view's state. It gives the Lua objects that were
   * really changed. `watch` may throw to stop a write.
   */
  undo(work: () => void, watch: (object: object) => void = () => {}): Set<object> {
    const { lua, changes, copied, devices } = this;
    devices.update(this.keep);
    const { epoch, debugger: hooks } = lua;
    lua.debugger = undefined;
    this.undoing = watch;
    this.beginEpoch();
    const changed = new Set<object>();
    try {
      work();
    } finally {
      for (const image of this.changes) {
        if (image.differs?.()) changed.add(image.target);
        image.restore();
      }
      devices.undo();
      this.finish([this.changes]);
      this.undoing = undefined;
      this.changes = changes;
      this.copied = copied;
      lua.epoch = epoch;
      lua.debugger = hooks;
    }
    return changed;
  }

  /**
   * Right after a save, goes back to an earlier snapshot of this line of play, runs `play` and then `inspect`, and returns
   * to where it was. No snapshot changes. Each object is written once each way, however many snapshots lie between.
   */
  visit<T>(snapshot: Snapshot, play: () => void, inspect: (visit: Visit) => T): T {
    const { lua, devices } = this;
    const base = this.base as Snapshot;
    const past = this.writtenSince(snapshot);
    const { updates } = devices;
    const [tables, rest]: [TableImage[], Image[]] = [[], []];
    this.beginEpoch();
    for (const image of past) {
      // With an image of the present, the table needs none from the barrier.
      if (isOfOlderTable(image)) tables.push(image.exchange(lua.epoch));
      else rest.push(image);
    }
    // The devices' shadows are images of the present already.
    const present = rest.filter(({ target }) => !devices.has(target)).map((image) => image.again());
    for (const image of rest.toReversed()) image.restore();
    this.finish([rest]);
    let unlike = tables;
    try {
      try {
        play();
      } finally {
        devices.eachStale(this.keep);
      }
      unlike = tables.filter((image) => !image.restoreIfAlike());
      const parts = this.changes
        .flatMap(({ target }) => devices.shadowOf(target) ?? [])
        .filter(({ since }) => since <= snapshot.epoch);
      return inspect({ first: rest, second: this.changes, tables, unlike, parts });
    } finally {
      const applied = [this.changes, present, unlike];
      for (const images of applied) for (const image of images) image.restore();
      if (devices.updates !== updates) this.arrive(base, applied);
      else {
        this.beginEpoch();
        this.finish(applied);
      }
    }
  }

  /** Right after a save, gives a function that puts the view's state back as it is now, for use in a `visit`. */
  viewRestorer(): () => void {
    const images = this.devices.imagesOfView();
    return () => {
      for (const image of images) image.restore();
      this.devices.finish();
    };
  }

  /** The images of what existed at an earlier snapshot and has been written since, in the order of the first writes. */
  private writtenSince(snapshot: Snapshot): Image[] {
    const path = this.pathFrom(snapshot);
    const images: Image[] = [];
    const add = (changes: readonly Image[]): void => {
      for (const image of changes) if (image.stamp <= snapshot.epoch) images.push(image);
    };
    add(snapshot.changes);
    // The epoch is one that stays the same as a window of snapshots moves on, so that each is sifted once.
    for (let at = 1; at < path.length; at++) add(path[at].changesUpTo(Math.max(path[at - 1].epoch, snapshot.epoch)));
    add(this.changes);
    return images;
  }

  private readonly keep = (image: Image): void => {
    if (!this.base || this.copied.has(image.target)) return;
    this.copied.add(image.target);
    this.changes.push(image);
  };

  /** Makes an image of an object that the devices' watch does not cover, and of all below it. */
  private readonly copy = (object: object, schema: Schema): void => {
    if (this.copied.has(object) || this.devices.has(object)) return;
    this.copied.add(object);
    this.changes.push(deviceImage(object, schema));
    eachPart(object, schema, undefined, this.copy);
  };

  /** The snapshots from this one to `base`. */
  private pathFrom(snapshot: Snapshot): Snapshot[] {
    if (snapshot.released || !this.kept.has(snapshot))
      throw new Error("That snapshot is released, or another console's.");
    const path: Snapshot[] = [];
    for (let at: Snapshot | undefined = snapshot; at; at = at.next) path.push(at);
    return path;
  }

  private arrive(snapshot: Snapshot, applied: readonly (readonly Image[])[]): void {
    this.base = snapshot;
    this.beginEpoch();
    this.devices.update((image) => {
      // A stale shadow is of the state that was left, but one that was dropped is of this one.
      if (!this.devices.has(image.target)) this.keep(image);
    });
    this.finish(applied);
  }

  private finish(applied: readonly (readonly Image[])[]): void {
    for (const images of applied) {
      for (const image of images) if (image instanceof StateImage && !this.devices.has(image.target)) image.finish();
    }
    this.devices.finish();
  }

  private beginEpoch(): void {
    this.lua.epoch = ++this.lastEpoch;
    this.changes = [];
    this.copied = new Set();
  }

  /** Takes a released snapshot out of the tree, unless it is where branches meet. */
  private prune(snapshot: Snapshot): void {
    const { next, previous } = snapshot;
    if (!snapshot.released || previous.size > (next ? 1 : 0)) return;
    for (const other of [...previous]) other.link(next, merged(other, snapshot.changes));
    this.kept.delete(snapshot);
    snapshot.link(undefined, []);
    if (next) this.prune(next);
    else {
      this.base = undefined;
      this.changes.length = 0;
    }
  }
}

/** An object with a later stamp than the snapshot's epoch, and no image in it, did not exist then. */
function merged({ changes, epoch }: Snapshot, nearer: readonly Image[]): Image[] {
  const covered = new Set(changes.map(({ target }) => target));
  return [...changes, ...nearer.filter(({ target, stamp }) => stamp <= epoch && !covered.has(target))];
}
