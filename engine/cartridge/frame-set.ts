// The named pictures of a sheet that was packed from an Aseprite file or a folder.

/** A rectangle of the sheet, and where it sat in its picture before the empty margins were trimmed. */
export interface PackedFrame {
  name: string;
  x: number;
  y: number;
  width: number;
  height: number;
  offsetX: number;
  offsetY: number;
  fullWidth: number;
  fullHeight: number;
}

export interface PackedAnimation {
  name: string;
  /** One pass, in playing order. `frame` is a position in the set's `frames`. */
  steps: { frame: number; milliseconds: number }[];
  /** After this long it stays on `lastFrame`. Without it, it loops. */
  ending?: { milliseconds: number; lastFrame: number };
}

export interface FrameSet {
  /** What comes before the slash in the full names of its frames: `hero` for `art/hero.aseprite`. */
  prefix: string;
  frames: PackedFrame[];
  /** The one named "" plays the whole file. */
  animations: PackedAnimation[];
}
