// Runs twins from a stack of their own (see convention.ts). Only the top frame is resumed, so a yield costs the same
// at any depth, and a frame that ends by calling another is simply replaced: that is a proper tail call.
import { engineError, LuaError } from "../errors.ts";
import { asLuaError, hasFullTraceback } from "../traceback.ts";
import { isTruthy, type LuaValue } from "../values.ts";
import { type Core, type FrameRecord, type HeapFrame, ON_HEAP, PAUSE, PENDING, YIELD } from "./convention.ts";
import { engineFrame } from "./frames.ts";

/** As in Lua. */
export const MAX_FRAMES = 200_000;

// Every generator function has a prototype of its own, so looking these up on each frame would be slow.
const { next: resume, throw: raise } = Object.getPrototypeOf(function* () {}).prototype as HeapFrame;

/** Frames of the engine's own that must see an error come, and whether each stops it. */
export const catchers = new WeakMap<HeapFrame, boolean>();

export class Stack {
  readonly frames: HeapFrame[] = [];
  /** Under `live`, what each frame last yielded: where it is, for the debugger. */
  readonly places: unknown[] = [];
  /** On an `inspectable` machine, the record that each frame left when it last waited (frames.ts). */
  readonly records: (FrameRecord | undefined)[] = [];
}

/** Throwing into a frame is slow, and once the traceback is full, a Lua function would do nothing with it. */
function unwind(frames: HeapFrame[], thrown: unknown): void {
  if (!(thrown instanceof LuaError && hasFullTraceback(thrown))) return;
  while (frames.length > 0 && !catchers.has(frames[frames.length - 1])) {
    frames.pop();
    thrown.framesLeftOut++;
  }
}

function noteWait(core: Core, { frames, places, records }: Stack, place: unknown): void {
  places[frames.length - 1] = place;
  records[frames.length - 1] = core.record;
  core.record = undefined;
}

/**
 * Gives `value` to the top frame, or starts the pending one if that is PENDING, and goes on until no frame is left.
 * It answers PENDING if the thread stops first, with the reason in `pending`.
 */
export function drive(core: Core, stack: Stack, value: LuaValue): LuaValue {
  return core.tracesCalls ? driveTraced(core, stack, value) : resumeFrames(core, stack, value);
}

function driveTraced(core: Core, stack: Stack, value: LuaValue): LuaValue {
  return core.trail.over(stack, () => resumeFrames(core, stack, value));
}

function resumeFrames(core: Core, stack: Stack, value: LuaValue): LuaValue {
  const { frames } = stack;
  let result = value;
  let failure: { thrown: unknown } | undefined;
  for (;;) {
    if (failure) {
      unwind(frames, failure.thrown);
      if (frames.length === 0) throw failure.thrown;
    } else if (result === PENDING) {
      const { pending } = core;
      if (pending === YIELD || pending === PAUSE) return PENDING;
      if (frames.length < MAX_FRAMES) frames.push(pending as HeapFrame);
      else failure = { thrown: engineError("stack overflow") };
    } else if (frames.length === 0) return result;
    try {
      const top = frames[frames.length - 1];
      const step = failure ? raise.call(top, failure.thrown) : resume.call(top, result);
      failure = undefined;
      result = step.done ? step.value : PENDING;
      if (step.done) frames.pop();
      else if (core.live || core.inspectable || core.tracesCalls) noteWait(core, stack, step.value);
    } catch (thrown) {
      frames.pop();
      failure = { thrown: asLuaError(thrown) ?? thrown };
    }
  }
}

/** Where a plain function goes when it is called past the stack's limit. */
export function handOver(core: Core, depth: number, twin: HeapFrame): LuaValue {
  core.pending = twin;
  return depth >= ON_HEAP ? PENDING : drive(core, new Stack(), PENDING);
}

/** The answer of a call that was made with the depth ON_HEAP, where nothing can yield. */
export function finished(core: Core, answer: LuaValue): LuaValue {
  return answer === PENDING ? drive(core, new Stack(), PENDING) : answer;
}

type Then = (value: LuaValue) => LuaValue;

function* chain(core: Core, first: Core["pending"], then: Then, record: FrameRecord): HeapFrame {
  core.pending = first;
  core.record = record;
  return then(yield);
}

/** The frame of a comparison that waits for its metamethod. It holds the answer that makes it true. */
export const COMPARING = engineFrame(["other"], (core, record) =>
  chain(core, undefined, (late) => isTruthy(late) === record[2], record),
);

/** The frame of `afterPending`. It holds a JavaScript function, and so is left out of bytes. */
export const OBSERVING = engineFrame([], (core, record) => chain(core, undefined, record[2] as Then, record));

/** For a metamethod that has just answered PENDING: gives whether its answer, when it comes, is as wanted. */
export function decideLater(core: Core, wanted: boolean): LuaValue {
  core.pending = chain(core, core.pending, (late) => isTruthy(late) === wanted, [COMPARING, 0, wanted]);
  return PENDING;
}

/** Answers PENDING for a call that has just done so, and shows its result to `then`, which must pass it on. */
export function afterPending(core: Core, then: Then): LuaValue {
  core.pending = chain(core, core.pending, then, [OBSERVING, 0, then]);
  return PENDING;
}
