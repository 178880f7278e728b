export function setVector(out: Float64Array, x: number, y: number, z: number): Float64Array {
  out[0] = x;
  out[1] = y;
  out[2] = z;
  return out;
}

export function magnitude(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}
