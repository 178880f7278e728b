// The package's index keeps every function of a module in a bundle, so the modules are imported one by one.
declare module "gl-matrix/esm/mat4.js" {
  type Matrix = Float64Array;
  export function identity(out: Matrix): Matrix;
  export function determinant(a: Matrix): number;
  export function multiply(out: Matrix, a: ArrayLike<number>, b: ArrayLike<number>): Matrix;
  export function scale(out: Matrix, a: Matrix, by: ArrayLike<number>): Matrix;
  export function lookAt(out: Matrix, eye: ArrayLike<number>, aim: ArrayLike<number>, up: ArrayLike<number>): Matrix;
  export function fromRotationTranslationScale(
    out: Matrix,
    quaternion: ArrayLike<number>,
    translation: ArrayLike<number>,
    scale: ArrayLike<number>,
  ): Matrix;
}

declare module "gl-matrix/esm/vec3.js" {
  export function transformMat4(out: Float64Array, point: ArrayLike<number>, matrix: ArrayLike<number>): Float64Array;
  export function normalize(out: Float64Array, vector: ArrayLike<number>): Float64Array;
  export function distance(a: ArrayLike<number>, b: ArrayLike<number>): number;
}
