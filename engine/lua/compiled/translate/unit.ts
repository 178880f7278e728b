// A piece of generated JavaScript, with the helpers and values that it refers to. A game's text enters the code only
// through `literal` and `member`, as a quoted string or a checked name.

import type { Literal } from "../../bytecode.ts";
import { isName } from "../../naming.ts";

export function literal(value: Literal): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Object.is(value, -0)) return "(-0)";
  return typeof value === "number" && value < 0 ? `(${value})` : `${value}`;
}

/** The code that follows an object to reach a string key. */
export function member(key: string): string {
  return isName(key) ? `.${key}` : `[${literal(key)}]`;
}

export class Unit {
  private readonly names = new Map<unknown, string>();
  private readonly helpers = new Map<unknown, string>();
  private readonly declarations: string[] = [];

  /** `given` is what all generated code can use, by name. */
  constructor(private readonly given: Record<string, unknown>) {}

  /** A name for a value. It becomes a parameter, which the JIT knows never to change. */
  refer(value: unknown): string {
    if (!this.names.has(value)) this.names.set(value, `k${this.names.size}`);
    return this.names.get(value) as string;
  }

  /** Declares a variable that all closures of the code share, and gives its name. */
  variable(initial: string): string {
    const name = `s${this.declarations.length}`;
    this.declare(`var ${name} = ${initial};`);
    return name;
  }

  declare(code: string): void {
    this.declarations.push(code);
  }

  /** The name of a function that the unit has one of for each purpose. `code` is its parameters and its body. */
  helper(purpose: unknown, code: () => string): string {
    let name = this.helpers.get(purpose);
    if (name === undefined) {
      name = `h${this.helpers.size}`;
      this.helpers.set(purpose, name);
      this.declare(`function ${name}${code()}`);
    }
    return name;
  }

  /** Runs the code, and gives the value of `result`. */
  evaluate<T>(result: string): T {
    const body = `"use strict";${this.declarations.join("\n")}\nreturn ${result}`;
    const make = new Function(...Object.keys(this.given), ...this.names.values(), body);
    return make(...Object.values(this.given), ...this.names.keys());
  }
}
