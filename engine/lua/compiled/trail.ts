// The calls in progress, for `debug.getinfo` and `debug.traceback`. JavaScript's own stack cannot be read alike in
// every engine, so generated code keeps this copy of it. That slows each call, and is done only for a game that asks.
//
// A function notes the trail's length as its place, writes its position there before each call that it makes, and
// gives the place back when it ends. Code that does none of this may come in between, and is simply left out. Frames
// that wait on the heap are known by their records (frames.ts), so the trail is empty between ticks and is no state.
import type { Proto, Site } from "../bytecode.ts";
import { type FrameRecord, PARTS, pcAt } from "./convention.ts";

interface Running {
  proto: Proto;
}

interface Driven {
  frames: readonly unknown[];
  records: readonly (FrameRecord | undefined)[];
}

export class Trail {
  length = 0;
  /** The place of the twin that is running: just above its stack. */
  twin = 0;
  /** The call that is under way to a function that `locates`, which every game notes. */
  noted: Running | undefined = undefined;
  private notedPc = 0;
  private readonly entries: (Running | Driven)[] = [];
  private readonly sites: number[] = [];

  at(place: number, entry: Running | Driven, site: number): void {
    this.entries[place] = entry;
    this.sites[place] = site;
    this.length = place + 1;
  }

  note(routine: Running, pc: number): void {
    this.noted = routine;
    this.notedPc = pc;
  }

  /** Runs `drive`, which resumes the frames of `stack`. */
  over<T>(stack: Driven, drive: () => T): T {
    const { length, twin } = this;
    this.at(length, stack, 0);
    this.twin = length + 1;
    try {
      return drive();
    } finally {
      this.length = length;
      this.twin = twin;
    }
  }

  /** Innermost first. */
  calls(most: number): Site[] {
    const calls: Site[] = [];
    for (let place = this.length - 1; place >= 0 && calls.length < most; place--) {
      const [entry, site] = [this.entries[place], this.sites[place]];
      if ("frames" in entry) addWaiting(calls, entry, most);
      // A tail call ends its caller, unless it is to the very native that asks.
      else if (site >= 0 || place === this.length - 1) calls.push({ proto: entry.proto, pc: pcAt(site) });
    }
    return calls.length === 0 && this.noted ? [{ proto: this.noted.proto, pc: this.notedPc }] : calls;
  }
}

function addWaiting(calls: Site[], { frames, records }: Driven, most: number): void {
  for (let at = frames.length - 2; at >= 0 && calls.length < most; at--) {
    const [source, key] = records[at] ?? [];
    const proto = (source as Partial<Running> | undefined)?.proto;
    if (proto && !proto.hidden) calls.push({ proto, pc: Math.floor((key as number) / PARTS) });
  }
}
