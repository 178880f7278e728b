// Frames and animations by name. The full name is `hero/walk`: the sheet's prefix, then the name within it. The short
// name `walk` means the current sheet's if it has one, and otherwise that of the only sheet that has.
import type { PackedSheet } from "../../cartridge/cartridge.ts";
import type { FrameSet, PackedAnimation, PackedFrame } from "../../cartridge/frame-set.ts";
import { LuaFault } from "../../lua/errors.ts";
import { textToNumber } from "../../lua/numbers.ts";
import { toLuaString } from "../../lua/strings.ts";

const MILLISECONDS = 1000;
/** So that a time such as 18 / 60 s, which a double cannot hold, lands on the frame that starts there. */
const TIME_TOLERANCE_MILLISECONDS = 1e-6;
const MOST_NAMES_LISTED = 40;

export interface Frame extends PackedFrame {
  /** The sheet that it is in. Its `name` is the full one, as a Lua string. */
  slot: number;
}

export class Animation {
  /** Of one pass, or of all its passes if it ends. */
  readonly seconds: number;
  private readonly frames: Frame[];
  /** Milliseconds from the start of a pass to the end of each step. */
  private readonly ends: Float64Array;
  private readonly stop: number;
  private readonly lastFrame: Frame;

  constructor({ steps, ending }: PackedAnimation, frames: readonly Frame[]) {
    this.frames = steps.map(({ frame }) => frames[frame]);
    this.ends = new Float64Array(steps.length);
    let elapsed = 0;
    steps.forEach(({ milliseconds }, step) => {
      elapsed += milliseconds;
      this.ends[step] = elapsed;
    });
    this.stop = ending?.milliseconds ?? Number.POSITIVE_INFINITY;
    this.lastFrame = ending ? frames[ending.lastFrame] : this.frames[steps.length - 1];
    this.seconds = (ending?.milliseconds ?? elapsed) / MILLISECONDS;
  }

  get firstFrame(): Frame {
    return this.frames[0];
  }

  /** `once` holds the last frame instead of looping. */
  frameAt(seconds: number, once: boolean): Frame {
    const { ends } = this;
    const time = seconds * MILLISECONDS + TIME_TOLERANCE_MILLISECONDS;
    const pass = ends[ends.length - 1];
    if (once || this.stop !== Number.POSITIVE_INFINITY) {
      if (time < 0) return this.firstFrame;
      if (time >= this.seconds * MILLISECONDS) return this.lastFrame;
    }
    const offset = time - Math.floor(time / pass) * pass;
    let low = 0;
    for (let high = ends.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (offset >= ends[middle]) low = middle + 1;
      else high = middle;
    }
    return this.frames[low];
  }
}

/** What one name means. A still frame is an animation too, and an animation stands for its first frame. */
export interface Clip {
  fullName: string;
  slot: number;
  frame: Frame;
  animation: Animation;
  /** Another sheet's clip with the same name. */
  rival?: Clip;
}

export class FrameIndex {
  /** By Lua string, under both full and short names. */
  private readonly clips = new Map<string, Clip>();

  constructor(sheets: readonly PackedSheet[]) {
    const clips = sheets.flatMap(({ frames }, slot) => (frames ? clipsOf(frames, slot) : []));
    for (const [name, clip] of clips) {
      // `spr.draw("3")` is sprite number 3.
      if (name === "" || textToNumber(name) !== undefined) continue;
      this.clips.set(name, { ...clip, rival: this.clips.get(name) });
    }
    for (const [, clip] of clips) this.clips.set(clip.fullName, clip);
  }

  /** Throws if several sheets have the name and `currentSlot` is none of them. */
  find(name: string, currentSlot: number): Clip | undefined {
    const clip = this.clips.get(name);
    return clip?.rival === undefined ? clip : choose(name, clip, currentSlot);
  }

  /** The fault for a name that `find` does not know. */
  unknown(name: string): LuaFault {
    const clips = [...new Set(this.clips.values())].filter((clip) => this.clips.get(clip.fullName) === clip);
    // Animations first: they are few, and more often what was meant.
    const isStill = (clip: Clip): number => Number(clip.frame.name === clip.fullName);
    const prefix = name.slice(0, name.indexOf("/") + 1);
    const nearby = clips.filter((clip) => clip.fullName.startsWith(prefix));
    const names = (nearby.length > 0 ? nearby : clips).sort((a, b) => isStill(a) - isStill(b)).map((c) => c.fullName);
    const more = names.length > MOST_NAMES_LISTED ? ` and ${names.length - MOST_NAMES_LISTED} more` : "";
    const known =
      names.length > 0
        ? `there are ${names.slice(0, MOST_NAMES_LISTED).join(", ")}${more}`
        : "names come from the Aseprite files and folders in spritesheets, and there are none";
    return new LuaFault(`no frame or animation is named '${name}'; ${known}`);
  }
}

function clipsOf({ prefix, frames: packed, animations }: FrameSet, slot: number): [string, Clip][] {
  const fullName = (name: string): string => toLuaString(name === "" ? prefix : `${prefix}/${name}`);
  const frames = packed.map(
    ({ name, x, y, width, height, offsetX, offsetY, fullWidth, fullHeight }): Frame => ({
      name: fullName(name),
      slot,
      x,
      y,
      width,
      height,
      offsetX,
      offsetY,
      fullWidth,
      fullHeight,
    }),
  );
  const stills = packed.map(({ name }, frame) => ({ name, steps: [{ frame, milliseconds: 0 }] }));
  // A frame keeps its name if an animation has the same, since `spr.anim` hands out frames by name.
  const byName = new Map([...animations, ...stills].map((animation) => [animation.name, animation]));
  return [...byName].map(([name, description]) => {
    const animation = new Animation(description, frames);
    const clip = { fullName: fullName(name), slot, frame: animation.firstFrame, animation, rival: undefined };
    return [toLuaString(name), clip];
  });
}

function choose(name: string, first: Clip, currentSlot: number): Clip {
  for (let clip: Clip | undefined = first; clip; clip = clip.rival) if (clip.slot === currentSlot) return clip;
  throw new LuaFault(`several sheets have '${name}'; write '${first.rival?.fullName}' or '${first.fullName}'`);
}
