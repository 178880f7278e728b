// Draws that wait to be made in order of depth. Each remembers the draw state that it was queued in. Entries and
// states are pooled, so a steady frame of sprites allocates nothing.
import { LuaFault } from "../../lua/errors.ts";
import type { LuaValue } from "../../lua/values.ts";
import { DepthOrder } from "./depth-order.ts";
import type { DrawState } from "./draw-state.ts";
import type { Graphics } from "./graphics.ts";
import { drawSprite, type Sprite } from "./sprites.ts";

/** Far more than a frame can draw; it stops a runaway loop before memory does. */
const MAX_QUEUED_DRAWS = 2 ** 18;
const NO_VALUES: readonly LuaValue[] = [];

interface Entry {
  state: DrawState;
  /** A Lua function, or nothing for a sprite. */
  callee: LuaValue;
  values: readonly LuaValue[];
  sprite: Sprite;
  x: number;
  y: number;
  flipX: boolean;
  flipY: boolean;
}

export class DepthQueue {
  /** The arguments for the function that `nextCall` gave last. */
  values = NO_VALUES;
  private readonly depths = new DepthOrder();
  private entries: Entry[] = [];
  private states: DrawState[] = [];
  private statesUsed = 0;
  /** While flushing: the sorted entries, how many are done, and the state to go back to. */
  private flush?: Int32Array;
  private done = 0;
  private resuming = false;
  private before: DrawState;

  constructor(private readonly graphics: Graphics) {
    this.before = graphics.state.fresh();
  }

  get empty(): boolean {
    return this.depths.count === 0;
  }

  addSprite(depth: number, sprite: Sprite, x: number, y: number, flipX: boolean, flipY: boolean): void {
    const entry = this.add(depth);
    entry.callee = undefined;
    entry.sprite = sprite;
    entry.x = x;
    entry.y = y;
    entry.flipX = flipX;
    entry.flipY = flipY;
  }

  addCall(depth: number, callee: LuaValue, values: LuaValue[]): void {
    const entry = this.add(depth);
    entry.callee = callee;
    entry.values = values;
  }

  /** If a queued function failed and the game caught the error, lets the next flush go on from there. */
  allowResuming(): void {
    this.resuming = this.flush !== undefined;
  }

  /** Follow it with `nextCall` until that gives nothing. */
  beginFlush(): void {
    const { resuming } = this;
    this.resuming = false;
    if (resuming) return;
    this.refuseWhileFlushing();
    this.flush = this.depths.sort();
    this.done = 0;
    this.before.copyFrom(this.graphics.state);
  }

  /** Draws sprites up to the next queued function, which it hands over with its draw state in force. */
  nextCall(): LuaValue {
    const { graphics, entries, flush } = this;
    let inForce: DrawState | undefined;
    while (flush && this.done < this.depths.count) {
      const entry = entries[flush[this.done++]];
      if (entry.state !== inForce) graphics.useState(entry.state);
      inForce = entry.state;
      const { callee } = entry;
      this.values = entry.values;
      entry.callee = undefined;
      entry.values = NO_VALUES;
      if (callee) return callee;
      drawSprite(graphics, entry.sprite, entry.x, entry.y, entry.flipX, entry.flipY);
    }
    this.clear();
    return undefined;
  }

  /** Drops what is queued, and ends a flush that an error cut short. */
  clear(): void {
    if (this.flush) this.graphics.useState(this.before);
    this.flush = undefined;
    this.resuming = false;
    this.depths.count = 0;
    this.statesUsed = 0;
  }

  /** As `clear`, and forgets the pools, which suit only the screen and palette that they were made for. */
  reset(): void {
    this.flush = undefined;
    this.clear();
    this.entries = [];
    this.states = [];
    this.before = this.graphics.state.fresh();
  }

  private add(depth: number): Entry {
    this.refuseWhileFlushing();
    if (this.depths.count === MAX_QUEUED_DRAWS)
      throw new LuaFault(`too many draws are queued (the limit is ${MAX_QUEUED_DRAWS})`);
    const state = this.snapshot();
    const number = this.depths.add(depth);
    if (number === this.entries.length) {
      this.entries.push({
        state,
        callee: undefined,
        values: NO_VALUES,
        sprite: 0,
        x: 0,
        y: 0,
        flipX: false,
        flipY: false,
      });
    }
    const entry = this.entries[number];
    entry.state = state;
    return entry;
  }

  private snapshot(): DrawState {
    const { states } = this;
    const { state } = this.graphics;
    if (this.statesUsed > 0 && states[this.statesUsed - 1].equals(state)) return states[this.statesUsed - 1];
    if (this.statesUsed === states.length) states.push(state.fresh());
    states[this.statesUsed].copyFrom(state);
    return states[this.statesUsed++];
  }

  private refuseWhileFlushing(): void {
    if (this.flush) throw new LuaFault("a queued function cannot use the queue; draw directly there");
  }
}
