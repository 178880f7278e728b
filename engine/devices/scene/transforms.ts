import { fromRotationTranslationScale, identity, multiply } from "gl-matrix/esm/mat4.js";
import { LuaFault } from "../../lua/errors.ts";
import { cos, sin } from "../../math/deterministic.ts";
import { setVector } from "../camera/vector.ts";

/** Deeper than any model's joints, so that a forgotten `pop` in a loop is reported. */
const MAX_NESTING = 64;

/** Nested placements: each is relative to the one pushed before it. */
export class Transforms {
  private readonly stack = [identity(new Float64Array(16))];
  private depth = 0;
  private readonly rotation = new Float64Array(4);
  private readonly position = new Float64Array(3);
  private readonly scale = new Float64Array(3);

  /** From the innermost placement to the world. */
  get matrix(): Float64Array {
    return this.stack[this.depth];
  }

  /** Whether there is any placement. */
  get nested(): boolean {
    return this.depth > 0;
  }

  /** Scales, rolls about z, pitches about x, turns about y, and then moves. */
  push(
    x: number,
    y: number,
    z: number,
    yaw: number,
    pitch: number,
    roll: number,
    sx: number,
    sy: number,
    sz: number,
  ): void {
    if (this.depth === MAX_NESTING) throw new LuaFault(`more than ${MAX_NESTING} pushes without a pop`);
    const parent = this.matrix;
    this.stack[++this.depth] ??= new Float64Array(16);
    const { matrix, rotation } = this;
    turn(rotation, yaw / 2, pitch / 2, roll / 2);
    fromRotationTranslationScale(
      matrix,
      rotation,
      setVector(this.position, x, y, z),
      setVector(this.scale, sx, sy, sz),
    );
    if (this.depth > 1) multiply(matrix, parent, matrix);
  }

  pop(): void {
    if (this.depth === 0) throw new LuaFault("there is no push to undo");
    this.depth--;
  }

  reset(): void {
    this.depth = 0;
  }
}

/** The quaternion for three half angles. The library's own would use Math.sin, which differs between engines. */
function turn(out: Float64Array, yaw: number, pitch: number, roll: number): void {
  const sy = yaw === 0 ? 0 : sin(yaw);
  const cy = yaw === 0 ? 1 : cos(yaw);
  const sp = pitch === 0 ? 0 : sin(pitch);
  const cp = pitch === 0 ? 1 : cos(pitch);
  const sr = roll === 0 ? 0 : sin(roll);
  const cr = roll === 0 ? 1 : cos(roll);
  out[0] = sp * cy * cr + cp * sy * sr;
  out[1] = cp * sy * cr - sp * cy * sr;
  out[2] = cp * cy * sr - sp * sy * cr;
  out[3] = cp * cy * cr + sp * sy * sr;
}
