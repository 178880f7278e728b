/** A copy of one object, one level deep, that can be written back into it. */
export interface Image {
  readonly target: object;
  /** The target's stamp, which is restored too; -1 if it has none. */
  readonly stamp: number;
  /** Roughly. */
  readonly bytes: number;
  restore(): void;
  /** An image of the same object as it is now. */
  again(): Image;
  /** For what belongs to Lua: whether a game could tell the object from its image. */
  differs?(): boolean;
  /** For what belongs to a device: whether restoring it would do nothing at all. */
  isCurrent?(): boolean;
  /** The same in less memory, if that can be had. */
  packed?(): Image;
}

/** As `Object.is`, which is a call where the JIT has seen values of several types. */
export function isSame(a: unknown, b: unknown): boolean {
  // biome-ignore lint/suspicious/noSelfCompare: only NaN differs from itself.
  return a === b ? a !== 0 || Object.is(a, b) : a !== a && b !== b;
}
