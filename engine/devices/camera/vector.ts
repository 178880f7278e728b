export function setVector(out: Float64Array, x: number, y: number, z: number): Float64Array {
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

/** For a matrix with no perspective. The library's takes and gives whole arrays, and divides by w. */
export function transformPoint(out: Float64Array, at: number, x: number, y: number, z: number, m: Float64Array): void {
  const outX = m[0] * x + m[4] * y + m[8] * z + m[12];
  const outY = m[1] * x + m[5] * y + m[9] * z + m[13];
  const outZ = m[2] * x + m[6] * y + m[10] * z + m[14];
  out[at] = outX;
  out[at + 1] = outY;
  out[at + 2] = outZ;
}

export function magnitude(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}
