// A piece of generated JavaScript, with the helpers and values that it refers to. A game's text enters the code only
// through `literal` and `member`, as a quoted string or a checked name.

import { OPERATORS } from "../../arithmetic.ts";
import type { Literal, Op } from "../../bytecode.ts";
import { isName } from "../../naming.ts";

/** A longer chain of classes may be a loop, which is for `index` to find. */
const MAX_INLINE_STEPS = 16;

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
  private readonly helpers = new Map<string, string>();
  private readonly declarations: string[] = [];

  /** `given` is what all generated code can use, by name. */
  constructor(private readonly given: Record<string, unknown>) {}

  /** A name for a value. It becomes a parameter, which the JIT knows never to change. */
  refer(value: unknown): string {
    if (!this.names.has(value)) this.names.set(value, `k${this.names.size}`);
    return this.names.get(value) as string;
  }

  declare(code: string): void {
    this.declarations.push(code);
  }

  private helper(purpose: string, code: () => string): string {
    let name = this.helpers.get(purpose);
    if (name === undefined) {
      name = `h${this.helpers.size}`;
      this.helpers.set(purpose, name);
      this.declare(`function ${name}${code()}`);
    }
    return name;
  }

  /** `(d, t, m)`: the value of a key that `t` lacks, as does `m`, which is `t` or its class. One for each key, so that each has its own inline caches. */
  inheritor(key: string): string {
    const field = member(key);
    const step = `if((m=m[M])===null)return;if(typeof(m=m.__index)!=="object")break N;if((v=m${field})!==undefined)return v;`;
    return this.helper(
      `.${key}`,
      () => `(d,t,m){let v;N:if(typeof t==="object"){${step}${step}for(let n=0;n<${MAX_INLINE_STEPS};n++){${step}}}
else if(typeof t==="string"&&typeof(m=S.stringMetatable.__index)==="object"&&(v=m${field})!==undefined)return v;
return index(S,d,t,${literal(key)})}`,
    );
  }

  /** `(d, a, b)`: an operator on what may not be numbers, with a short way to the metamethod that the JIT can inline. */
  operator(opcode: Op): string {
    const handler = `a[M]!==null&&typeof(h=a[M].${OPERATORS[opcode].event})==="function"`;
    return this.helper(
      `${opcode}`,
      () => `(d,a,b){let h;return typeof a==="object"&&${handler}?h(d,a,b):arithmetic(S,d,${opcode},a,b)}`,
    );
  }

  /** Runs the code, and gives the value of `result`. */
  evaluate<T>(result: string): T {
    const body = `"use strict";${this.declarations.join("\n")}\nreturn ${result}`;
    const make = new Function(...Object.keys(this.given), ...this.names.values(), body);
    return make(...Object.values(this.given), ...this.names.keys());
  }
}
