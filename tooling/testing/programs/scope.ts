import { Xorwow } from "../../../engine/math/xorwow.ts";

/**
 * What a variable is sure to hold. A list has numbers and no holes, and is never given away, so its length is defined.
 * A table may have any keys, and an object a metatable too.
 */
export type Kind = "number" | "string" | "any" | "list" | "table" | "object" | "function" | "thread";

export interface Variable {
  name: string;
  kind: Kind;
}

/** Where a program's writer has got to: its random stream, and what may be written there. */
export class Scope {
  variables: Variable[] = [];
  hasVarargs = true;
  inLoop = false;
  private names = 0;
  private readonly random: Xorwow;

  constructor(seed: number) {
    this.random = new Xorwow(seed);
  }

  below(count: number): number {
    return this.random.below(count);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** Runs one of the writers. */
  either(...writers: (() => string)[]): string {
    return this.pick(writers)();
  }

  several(most: number, write: () => string): string[] {
    return Array.from({ length: this.below(most + 1) }, write);
  }

  fresh(prefix: string): string {
    return `${prefix}${++this.names}`;
  }

  declare(kind: Kind, name = this.fresh(kind[0])): string {
    this.variables = [...this.variables, { name, kind }];
    return name;
  }

  /** A variable of that kind, a recent one more often than not. */
  variable(kind: Kind): string {
    const fitting = this.variables.filter((variable) => variable.kind === kind);
    return this.pick(this.oneIn(2) ? fitting.slice(-2) : fitting).name;
  }

  /** Writes a block, after which its variables are gone. */
  nested(changes: { hasVarargs?: boolean; inLoop?: boolean }, write: () => string): string {
    const { variables, hasVarargs, inLoop } = this;
    Object.assign(this, changes);
    const text = write();
    Object.assign(this, { variables, hasVarargs, inLoop });
    return text;
  }
}
