// A piece of generated JavaScript, with the helpers and values that it refers to. A game's text enters the code only
// through `literal` and `member`, as a quoted string or a checked name.

import type { Literal } from "../../bytecode.ts";
import { isName } from "../../naming.ts";
import type { LuaFunction } from "../../values.ts";
import type { Row } from "../inheritance.ts";
import type { Shape } from "../layout.ts";

export function literal(value: Literal): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Object.is(value, -0)) return "(-0)";
  return typeof value === "number" && value < 0 ? `(${value})` : `${value}`;
}

/** The code that follows an object to reach a string key. */
export function member(key: string): string {
  return isName(key) ? `.${key}` : `[${literal(key)}]`;
}

/** What generated code needs of the machine and the chunk that it runs in. */
export interface Links {
  /** What all generated code can use, by name. Every machine of one kind has the same names. */
  runtime: Record<string, unknown>;
  original(name: string): LuaFunction | undefined;
  /** The function that `ipairs` returns. */
  nextItem(): LuaFunction | undefined;
  /** What classes are known to give for a key. */
  row(key: string): Row;
  /** The constructor of tables that start with these string keys, and have room for those `expected`. */
  shape(keys: readonly string[], expected: readonly string[]): Shape;
  routines: readonly { make: unknown }[];
}

type Finder = (links: Links) => unknown;

/** Code that is ready to run in any machine of the kind that it was written for. */
export type Linkable<T> = (links: Links) => T;

function linkable<T>(names: string[], finders: Finder[], body: string): Linkable<T> {
  let make: ((...values: unknown[]) => T) | undefined;
  return (links) => {
    make ??= new Function(...Object.keys(links.runtime), ...names, body) as NonNullable<typeof make>;
    return make(...Object.values(links.runtime), ...finders.map((find) => find(links)));
  };
}

export class Unit {
  private readonly names = new Map<unknown, string>();
  private readonly finders: Finder[] = [];
  private readonly helpers = new Map<unknown, string>();
  private readonly declarations: string[] = [];

  /** A name for one of a machine's values. It becomes a parameter, which the JIT knows never to change. */
  link(purpose: unknown, find: Finder): string {
    if (!this.names.has(purpose)) this.names.set(purpose, `k${this.finders.push(find) - 1}`);
    return this.names.get(purpose) as string;
  }

  /** The same for a value that belongs to no machine. */
  refer(value: object): string {
    return this.link(value, () => value);
  }

  original(name: string): string {
    return this.link(`original ${name}`, (links) => links.original(name));
  }

  nextItem(): string {
    return this.link("next item", (links) => links.nextItem());
  }

  row(key: string): string {
    return this.link(`row ${key}`, (links) => links.row(key));
  }

  shape(keys: readonly string[], expected: readonly string[]): string {
    return this.link(JSON.stringify([keys, expected]), (links) => links.shape(keys, expected));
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

  /** The code, which gives the value of `result`. */
  finish<T>(result: string): Linkable<T> {
    // Its pieces take several times the room of the whole, and are let go.
    const body = `"use strict";${this.declarations.splice(0).join("\n")}\nreturn ${result}`;
    return linkable([...this.names.values()], this.finders, body);
  }
}
