// Saves and restores a whole console, between ticks. This is apart from the console, so that a game which keeps no
// states does not carry it. What a console sends out (sound, the log, writes to storage) is not taken back.
import type { Cartridge } from "../cartridge/cartridge.ts";
import { MemoryStorage } from "../devices/saves/storage.ts";
import { isPast, type PastCommand } from "../devices/sound/recent.ts";
import { asJson } from "../devices/sound/state.ts";
import { type ErrorReport, engineError } from "../lua/errors.ts";
import * as saved from "../lua/schema.ts";
import { type Comparison, type Difference, Keeper, type Trace } from "../lua/snapshot/keeper.ts";
import type { Snapshot } from "../lua/snapshot/snapshot.ts";
import { StateError } from "../lua/snapshot/tokens.ts";
import { fromLuaString } from "../lua/strings.ts";
import { Hash } from "../math/hash.ts";
import type { Console } from "./console.ts";
import { type Provenance, packState, unpackState } from "./state-file.ts";

export { type Difference, type Snapshot, StateError, type Trace };

export interface StatesOptions {
  /** The console's storage, if its saves are to be part of the state, in the bytes and the hash too. */
  storage?: MemoryStorage;
  /** The host's own state, such as its place in a recording. It is restored with the console, but never written. */
  local?: saved.State;
}

const STORAGE = saved.fields<MemoryStorage>(
  { entries: saved.map(saved.text, saved.text), writes: saved.view(saved.integer(0)) },
  { partial: true },
);
const HEARD = saved.view(saved.fields<object>({ past: saved.optional(asJson(isPast)) }));
const cartridgeHashes = new WeakMap<Cartridge, number>();

/** For data that may hold pieces of sound, into which the synth writes these fields when it prepares them. */
export function hashOfContent(data: unknown): number {
  return new Hash(["prepared", "gain", "noiseStates"]).data(data).value;
}

/** The same for a cartridge as it was packed and as a page has decoded it. */
export function hashOfCartridge(cartridge: Cartridge): number {
  if (!cartridgeHashes.has(cartridge)) cartridgeHashes.set(cartridge, hashOfContent(cartridge));
  return cartridgeHashes.get(cartridge) as number;
}

const statesByConsole = new WeakMap<Console, States>();

export class States {
  /** The console's one `States`, which is made now if nobody has made it. */
  static of(console: Console): States {
    return statesByConsole.get(console) ?? new States(console);
  }

  /** It is filled only while bytes are written or read. */
  private readonly heard: { past?: PastCommand[] } = {};
  private readonly keeper: Keeper;
  /** What the last `drawAndUndo` had changed of the game's. */
  private drawnOn: ReadonlySet<object> = new Set();

  /** The console's host must have `keepsStates`. A console can have only one `States`. */
  constructor(
    private readonly console: Console,
    { storage, local }: StatesOptions = {},
  ) {
    if (console.lua.tier !== "compiled") {
      throw new StateError("states can be kept only on the compiled tier, not by the interpreter");
    }
    statesByConsole.set(console, this);
    const sources = new Map<string, string>();
    this.keeper = new Keeper(console.lua, {
      state: { ...console.state, storage: [storage ?? new MemoryStorage(), STORAGE], heard: [this.heard, HEARD] },
      local,
      sourceOf: (file) => {
        if (!sources.has(file)) sources.set(file, fromLuaString(file));
        return console.cartridge.sources.get(sources.get(file) as string);
      },
    });
  }

  /** An estimate of the bytes that the snapshots take. */
  get memory(): number {
    return this.keeper.history.memory;
  }

  /** Whether the last `drawAndUndo` had to take back a change to the game's tables or variables. */
  get drawWrote(): boolean {
    return this.drawnOn.size > 0;
  }

  /** It must be released, or it holds on to all that is written from now on. */
  save(): Snapshot {
    return this.idle.history.save();
  }

  /** Takes any snapshot that has not been released, earlier or later, any number of times. */
  restore(snapshot: Snapshot): void {
    this.idle.history.restore(snapshot);
  }

  /** As `restore`, for an earlier snapshot of this line of play. It releases all that were saved since, and is faster. */
  goBack(snapshot: Snapshot): void {
    this.idle.history.goBack(snapshot);
  }

  release(snapshot: Snapshot): void {
    this.keeper.history.release(snapshot);
  }

  /** For a snapshot that will be kept long. Call it right after saving a later one of the same line of play. */
  compact(snapshot: Snapshot): void {
    this.keeper.history.compact(snapshot);
  }

  /** Likewise, makes it quick to go between those two, however many lie between them. */
  shortcut(snapshot: Snapshot): void {
    this.keeper.history.shortcut(snapshot);
  }

  /** 53 bits, over all but the view's state. It walks the whole heap. */
  hash(): number {
    return this.idle.hash();
  }

  /** Compressed. `past` is for a host that records sound (see recent.ts), to whom `load` gives it back. */
  toBytes(past?: PastCommand[]): Uint8Array {
    this.heard.past = past;
    try {
      return packState(this.idle.toBytes(), this.provenance);
    } finally {
      this.heard.past = undefined;
    }
  }

  /** The bytes need not be trusted. If they are refused, with a `StateError`, the console is as it was. */
  load(bytes: Uint8Array): PastCommand[] {
    this.idle.load(unpackState(bytes, this.provenance));
    const { past = [] } = this.heard;
    this.heard.past = undefined;
    return past;
  }

  /** Where the console, `here`, first differs from some bytes, in what the hash covers. It throws as `load` does. */
  difference(bytes: Uint8Array): Difference | undefined {
    const now = this.save();
    let there: Trace;
    try {
      this.load(bytes);
      there = this.keeper.trace(false);
    } finally {
      this.restore(now);
      this.release(now);
    }
    return this.keeper.difference(there);
  }

  /** The state, the view's included, for `differenceFrom`. */
  trace(): Trace {
    return this.idle.trace();
  }

  differenceFrom(trace: Trace): Difference | undefined {
    return this.idle.difference(trace);
  }

  /** Right after a save, has `play` go again from an earlier snapshot, compares what was written, and returns to the present. */
  compareReplay(snapshot: Snapshot, play: () => void, withView: boolean): Comparison {
    return this.idle.compareReplay(snapshot, play, withView);
  }

  /** Right after a save, gives a function with which such a replay can put the view's state as it is now, and not draw. */
  viewRestorer(): () => void {
    return this.keeper.history.viewRestorer();
  }

  /** As `console.draw`, but whatever `_draw(alpha)` changes is taken back, except for the view's state. It is never paused. */
  drawAndUndo(alpha: number): boolean {
    if (!this.console.drawsWithAlpha || this.console.paused) return false;
    let drawn = false;
    this.drawnOn = this.idle.history.undo(() => {
      drawn = this.console.draw(alpha);
    });
    return drawn;
  }

  /** Where `_draw(alpha)` first writes to the game's tables or variables, if it does. It draws, up to three times. */
  findDrawWrite(alpha: number): ErrorReport | undefined {
    this.drawAndUndo(alpha);
    const { drawnOn, console } = this;
    if (drawnOn.size === 0) return undefined;
    let report: ErrorReport | undefined;
    const stop = (object: object): void => {
      if (!drawnOn.has(object)) return;
      const error = engineError(
        "_draw(alpha) changes the game's state here; that is undone after each frame, so move it to _update",
      );
      throw Object.assign(error, { fatal: true });
    };
    this.keeper.history.undo(() => {
      report = console.probeDraw(alpha);
    }, stop);
    // The picture was left half drawn.
    this.drawAndUndo(alpha);
    return report;
  }

  private get provenance(): Provenance {
    return { cartridge: hashOfCartridge(this.console.cartridge), layout: this.keeper.layout };
  }

  private get idle(): Keeper {
    if (this.console.paused) throw new StateError("the debugger holds the game in the middle of a tick");
    return this.keeper;
  }
}
