// Random Lua expressions. Most are well typed, so that a program gets somewhere before its first error.
import type { Kind, Scope } from "./scope.ts";

const NUMBERS =
  "0 1 2 3 4 7 10 -1 -3 0.5 2.5 -0.75 255 0xFFFFFFFF 2147483647 -2147483648 1e15 1e308 (0/0) (1/0) -0".split(" ");
const NAMES = "x y n __proto__ length constructor toString prototype valueOf then name innards trim".split(" ");
const STRINGS = [
  ...NAMES,
  "",
  "0",
  "1",
  "2",
  "10",
  " 0x10 ",
  "1e1",
  "-1",
  "é",
  "</script>",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: text that must never become code.
  "`${x}`",
  "\\\\",
  "\\0",
  '\\"',
  "\\u{2028}",
];
const FIELDS = NAMES.filter((name) => name !== "then");
const ARITHMETIC = ["+", "-", "*", "/", "%", "//", "^", "&", "|", "~", "<<", ">>", "+", "-", "*"];
const TYPES = "nil boolean number string table function thread object undefined".split(" ");
const ORDERS = ["<", "<=", ">", ">="];
const EVENTS =
  "add sub mul div mod idiv pow band bor bxor shl shr unm bnot concat len eq lt le call index newindex tostring".split(
    " ",
  );

export class Expressions {
  constructor(
    private readonly scope: Scope,
    private readonly body: (depth: number) => string,
  ) {}

  of(kind: Kind, depth: number): string {
    return this[kind](depth);
  }

  number(depth: number): string {
    const { scope } = this;
    const part = (): string => this.number(depth - 1);
    if (depth <= 0)
      return scope.oneIn(2)
        ? scope.variable("number")
        : `(${scope.pick(NUMBERS.slice(0, scope.oneIn(3) ? undefined : 9))})`;
    return scope.either(
      part,
      () => `(${part()} ${scope.pick(ARITHMETIC)} ${part()})`,
      () => `(${part()} ${scope.pick(ARITHMETIC)} ${part()})`,
      () => `(${scope.pick(["-", "~"])}${part()})`,
      () => `#${scope.oneIn(2) ? scope.variable("list") : this.string(depth - 1)}`,
      () => `math.${scope.pick(["floor", "ceil", "abs", "sqrt", "sin"])}(${part()})`,
      () => `math.${scope.pick(["min", "max"])}(${[part(), part(), ...scope.several(2, part)]})`,
      () => `${this.string(depth - 1)}:len()`,
      () => `(${this.condition(depth - 1)} and ${part()} or ${part()})`,
      () => `(${scope.variable("list")}[${scope.below(5)}] or ${part()})`,
      () => `select("#", ${this.values(depth - 1, 1)})`,
      () => `num(${this.any(depth - 1)})`,
      () => `(${this.string(depth - 1)}:byte(${scope.oneIn(4) ? "" : this.position()}) or 0)`,
    );
  }

  string(depth: number): string {
    const { scope } = this;
    const part = (): string => (scope.oneIn(3) ? this.number(depth - 1) : this.string(depth - 1));
    if (depth <= 0) return scope.oneIn(2) ? scope.variable("string") : `("${scope.pick(STRINGS)}")`;
    return scope.either(
      () => this.string(0),
      () => `str(${[part(), part(), ...scope.several(2, part)].join(" .. ")})`,
      () => `type(${this.any(depth - 1)})`,
      () => `tostring(${part()})`,
      () => `${this.string(depth - 1)}:sub(${this.position()})`,
      () => `${this.string(depth - 1)}:sub(${this.position()}, ${this.position()})`,
      () => `string.sub(${part()}, ${this.position()}, ${this.position()})`,
      () => `(${this.position()} .. "${scope.pick([",", ":", ""])}" .. ${this.position()})`,
      () => `${this.string(depth - 1)}:${scope.pick(["upper()", "reverse()", "sub(2)", "sub(-2, -1)"])}`,
      () => `str(${this.string(depth - 1)}:gsub("[%ax]", function(c) return str(pause(c)) end))`,
      () =>
        `str(("%s|%5.1f"):format(${this.of(scope.pick(["number", "string", "object"]), 0)}, ${this.number(depth - 1)}))`,
      () => `coroutine.status(${scope.variable("thread")})`,
    );
  }

  /** Mostly a small whole number. */
  private position(): string {
    return this.scope.oneIn(4) ? this.number(0) : `(${this.scope.below(5) - 1})`;
  }

  condition(depth: number): string {
    const { scope } = this;
    const part = (): string => this.condition(depth - 1);
    const pair = (kind: Kind, operators: string[]) => (): string =>
      `(${this.of(kind, depth - 1)} ${scope.pick(operators)} ${this.of(kind, depth - 1)})`;
    if (depth <= 0) return scope.oneIn(2) ? this.any(0) : pair("number", ORDERS)();
    return scope.either(
      pair("number", [...ORDERS, "==", "~="]),
      pair("string", [...ORDERS, "=="]),
      pair("any", ["==", "~="]),
      pair("object", scope.oneIn(2) ? ORDERS : ["==", "~="]),
      () => `(not ${part()})`,
      () => `rawequal(${this.any(depth - 1)}, ${this.any(depth - 1)})`,
      () => this.field(depth - 1),
      () => `(type(${this.any(depth - 1)}) ${scope.pick(["==", "~="])} "${scope.pick(TYPES)}")`,
      () => `(${part()} ${scope.pick(["and", "or"])} ${part()})`,
      () => `(next(${scope.variable("table")}) == nil)`,
    );
  }

  key(depth: number): string {
    const { scope } = this;
    return scope.either(
      () => `${scope.below(6)}`,
      () => `"${scope.pick(STRINGS)}"`,
      () => this.string(depth - 1),
      () => this.number(depth - 1),
      () => (scope.oneIn(3) ? this.any(depth - 1) : scope.pick(["true", "false", "1.5", "-0", "2^31"])),
    );
  }

  /** Something to read or to assign. */
  field(depth: number): string {
    const { scope } = this;
    const holder = scope.variable(scope.oneIn(12) ? "any" : scope.pick(["table", "table", "object"]));
    return scope.oneIn(2) ? `${holder}.${scope.pick(FIELDS)}` : `${holder}[${this.key(depth)}]`;
  }

  any(depth: number): string {
    const { scope } = this;
    const part = (): string => this.any(depth - 1);
    const kinds: Kind[] = ["number", "string", "table", "object", "function", "thread", "any", "any", "any"];
    if (depth <= 0) return scope.oneIn(4) ? scope.pick(["nil", "true", "false"]) : scope.variable(scope.pick(kinds));
    const operand = (): string => (scope.oneIn(6) ? part() : this.of(scope.pick(["object", "object", "number"]), 0));
    return scope.either(
      () => this.any(0),
      () => this.number(depth),
      () => this.string(depth),
      () => this.condition(depth),
      () => this.field(depth),
      () => this.field(depth),
      () => `(${this.call(depth)})`,
      () => this.of(scope.pick(["table", "function"]), depth),
      () => `(${part()} ${scope.pick(["and", "or"])} ${part()})`,
      () => `(${operand()} ${scope.pick([...ARITHMETIC, "<"])} ${operand()})`,
      () => `short(${operand()} .. ${operand()} .. ${this.string(0)})`,
      () => (scope.oneIn(2) ? `(#${this.object(0)})` : `(${scope.pick(["-", "~"])}${operand()})`),
      () => `rawget(${scope.variable(scope.pick(["table", "object"]))}, ${this.key(depth)})`,
    );
  }

  /** A call, which may give any number of values. */
  call(depth: number): string {
    const { scope } = this;
    const values = (): string => this.values(depth - 1, 0);
    const some = (): string => this.values(depth - 1, 1);
    return scope.either(
      () => `${scope.variable("function")}(${values()})`,
      () => `${scope.variable("function")}(${values()})`,
      () =>
        `${scope.variable(scope.oneIn(4) ? "any" : "object")}${scope.pick(["", ":method", ".method"])}(${values()})`,
      () => `pcall(${this.function(depth - 1)}, ${some()})`,
      () => `xpcall(${this.function(depth - 1)}, ${this.function(0)}, ${some()})`,
      () => `pause(${values()})`,
      () => `select(${scope.pick(["1", "2", "3", "-1"])}, ${some()})`,
      () => `table.unpack(${scope.oneIn(2) ? scope.variable("list") : `${scope.variable("table")}, 0, 3`})`,
      () => `coroutine.resume(${scope.variable("thread")}, ${some()})`,
      () => `coroutine.wrap(${this.function(depth - 1)})(${values()})`,
      () => `drive(${this.function(depth - 1)}, ${some()})`,
    );
  }

  /** A list of at least `least` expressions, of which the last may spread. */
  values(depth: number, least: 0 | 1): string {
    const { scope } = this;
    const values = scope.several(2, () => this.any(depth));
    if (scope.hasVarargs && scope.oneIn(4)) values.push(scope.oneIn(4) ? "(...)" : "...");
    else if (depth > 0 && scope.oneIn(3)) values.push(this.call(depth));
    else if (values.length < least) values.push(this.any(depth));
    return values.join(", ");
  }

  list(depth: number): string {
    return `{ ${this.scope.several(5, () => this.number(depth - 1)).join(", ")} }`;
  }

  table(depth: number): string {
    const { scope } = this;
    if (depth <= 0) return scope.variable("table");
    const entry = (): string =>
      scope.either(
        () => this.any(depth - 1),
        () => `${scope.pick(FIELDS)} = ${this.any(depth - 1)}`,
        () => `[${this.key(depth - 1)}] = ${this.any(depth - 1)}`,
      );
    // Lua stores a constructor's items fifty at a time.
    const many = scope.oneIn(30) ? Array.from({ length: 48 + scope.below(5) }, () => this.any(0)) : [];
    return `({ ${[...many, ...scope.several(4, entry), this.values(depth - 1, 0)].join(", ")} })`;
  }

  object(depth: number): string {
    const { scope } = this;
    if (depth <= 0) return scope.variable("object");
    const handlers = EVENTS.filter(() => scope.oneIn(4)).map((event) => {
      const chained = event.endsWith("index") && scope.oneIn(2);
      return `__${event} = ${chained ? scope.variable(scope.pick(["table", "object"])) : this.function(scope.oneIn(6) ? depth - 1 : 0)}`;
    });
    const fields = `{ method = ${this.function(0)}, x = ${this.any(0)} }`;
    return `setmetatable(${fields}, merge({ ${handlers.join(", ")} }, metamethods()))`;
  }

  function(depth: number): string {
    const { scope } = this;
    if (depth <= 0) return scope.variable("function");
    return scope.nested({ hasVarargs: scope.oneIn(2), inLoop: false }, () => {
      const params = [...scope.several(3, () => scope.declare("any")), ...(scope.hasVarargs ? ["..."] : [])];
      return `function(${params.join(", ")}) enter()\n${this.body(depth)}\nend`;
    });
  }

  thread(depth: number): string {
    return `coroutine.create(${this.function(depth)})`;
  }
}

/** Lua for a function that gives a new metatable with every metamethod, each of which logs its call. */
export const METAMETHODS = `
function metamethods()
  local all = {}
  for _, event in ipairs({ ${EVENTS.map((event) => `"${event}"`)} }) do
    all["__" .. event] = function(a, b, ...)
      enter()
      show(event, type(a), type(b), select("#", ...))
      if event == "tostring" then return "object" end
      return pause(#event % 3 > 0 and #event), event
    end
  end
  return all
end`;
