// Writes a random Lua program from a seed. Every program ends, and logs what it computes.
import { classFamily } from "./classes.ts";
import { Expressions } from "./expressions.ts";
import { type Kind, Scope } from "./scope.ts";

const KINDS: Kind[] = [
  "number",
  "number",
  "string",
  "any",
  "any",
  "list",
  "table",
  "object",
  "function",
  "function",
  "thread",
];
const FIRST_VALUES: [Kind, string][] = [
  ["number", "3"],
  ["string", '"x"'],
  ["any", "nil"],
  ["list", "{ 3, 1, 2 }"],
  ["table", "{ 1, 2, x = 3 }"],
  ["function", "function(...) enter() return ... end"],
  ["object", "setmetatable({ method = show }, metamethods())"],
  ["thread", "coroutine.create(function(...) return coroutine.yield(...) end)"],
];
/** One program in this many is long. */
const LONG_PROGRAM_ODDS = 20;
const PARTS_OF_LONG_PROGRAM = 6;
const CLASS_FAMILY_ODDS = 4;
const RECURSION_ODDS = 8;
/** More calls than JavaScript's stack is trusted with. */
const DEEP_CALLS = 1000;
const DEPTH = 2;

class Statements {
  private readonly write: Expressions;

  constructor(private readonly scope: Scope) {
    this.write = new Expressions(scope, (depth) => `${this.lines(depth - 1)}\n${this.returning(depth)}`);
  }

  lines(depth: number, least = 1): string {
    return Array.from({ length: least + this.scope.below(3) }, () => `${this.statement(depth)};`).join("\n");
  }

  private block(depth: number, inLoop = this.scope.inLoop): string {
    return this.scope.nested({ inLoop }, () => `\n${this.lines(depth - 1)}\n`);
  }

  private returning(depth: number): string {
    return `return ${this.scope.oneIn(3) ? this.write.call(depth - 1) : this.write.values(depth - 1, 0)}`;
  }

  private statement(depth: number): string {
    const { scope, write } = this;
    if (depth <= 0 || scope.oneIn(2)) return this.simple(Math.max(depth, 0) + scope.below(2));
    return scope.either(
      () => this.branch(depth),
      () => this.loop(depth),
      () => this.loop(depth),
      () => this.jumps(depth),
      () => `show(${scope.pick(["pcall", "drive"])}(${write.function(depth)}))`,
      () => this.closures(depth),
      () => this.environment(depth),
      () => this.set(),
      () => (scope.oneIn(RECURSION_ODDS) ? this.recursion(depth) : this.fields()),
    );
  }

  private simple(depth: number): string {
    const { scope, write } = this;
    const kind = scope.pick(KINDS);
    const target = (): string => (scope.oneIn(2) ? write.field(depth) : scope.variable("any"));
    const exit = (): string =>
      scope.either(
        () => `error(${write.any(0)})`,
        () => `show(assert(${write.any(0)}, ${write.any(0)}))`,
        () => this.returning(depth),
        () => (scope.inLoop ? "break" : "show()"),
        () => (scope.inLoop ? "break" : "show()"),
      );
    return scope.either(
      () => this.local(() => scope.declare(kind), write.of(kind, depth)),
      () => this.local(() => scope.declare(kind), write.of(kind, depth)),
      () =>
        this.local(
          () => [scope.declare("any"), ...scope.several(2, () => scope.declare("any"))].join(),
          write.values(depth, 1),
        ),
      () => `${scope.variable(kind)} = ${write.of(kind, depth)}`,
      () => `${scope.variable("number")} = ${write.number(depth)}`,
      () => `${write.field(depth)} = ${scope.oneIn(3) ? "nil" : write.any(depth)}`,
      () => `${[target(), ...scope.several(2, target)].join()} = ${write.values(depth, 1)}`,
      () => `show(${write.values(depth, 1)})`,
      () => `show(${write.call(depth)})`,
      () => `show(${scope.variable(kind)}, ${scope.variable("table")}, ${scope.variable("number")})`,
      () => write.call(depth),
      () => this.listChange(depth),
      () => `if ${write.condition(depth)} then ${exit()} end`,
    );
  }

  /** The values are written first, since the new names are not in scope there. */
  private local(declare: () => string, values: string): string {
    return `local ${declare()} = ${values}`;
  }

  private listChange(depth: number): string {
    const { scope, write } = this;
    const list = scope.variable("list");
    const value = `local value = ${write.number(depth)}`;
    return scope.pick([
      `do ${value} ${list}[#${list} + 1] = value end`,
      `do ${value} table.insert(${list}, value) end`,
      `do ${value} table.insert(${list}, 1, value) end`,
      `show(table.remove(${list}${scope.pick(["", ", 1"])}))`,
      `${list}[#${list}] = nil`,
      `table.sort(${list}, function(a, b) step() return a > b end)`,
    ]);
  }

  private branch(depth: number): string {
    const arm = (): string => `${this.write.condition(depth)} then${this.block(depth)}`;
    const arms = [arm(), ...this.scope.several(1, arm)].join("elseif ");
    return `if ${arms}${this.scope.oneIn(2) ? `else${this.block(depth)}` : ""}end`;
  }

  private loop(depth: number): string {
    const { scope, write } = this;
    const body = (): string => `step()${this.block(depth, true)}`;
    const over = (source: string, ...kinds: Kind[]): string =>
      scope.nested({}, () => `for ${kinds.map((kind) => scope.declare(kind))} ${source} do ${body()}end`);
    const bound = (): string =>
      scope.oneIn(12) ? write.any(0) : scope.oneIn(4) ? `${write.number(1)} % 5` : `${scope.below(5)}`;
    const turns = scope.fresh("turns");
    const table = scope.variable("table");
    return scope.either(
      () => over(`= ${scope.below(2)}, ${bound()}`, "number"),
      () => over(`= ${bound()}, ${bound()}, ${scope.pick(["-1", "2", "0.5", "-1.5", "num(-1)"])}`, "number"),
      () => over(`in ipairs(${scope.variable(scope.pick(["list", "table", "object"]))})`, "number", "any"),
      () => over(`in pairs(${write.list(1)})`, "number", "number"),
      () => over(`in next, ${write.list(1)}`, "number", "any", "any"),
      () => over(`in eitherWay(${scope.variable("list")})(${write.list(1)})`, "number", "number"),
      () => over("in upto(2)", "number", "any"),
      () => over(`in ${scope.variable(scope.pick(["function", "object"]))}, ${write.values(0, 1)}`, "any", "any"),
      () => `local ${turns} = 0 while ${turns} < 3 and ${write.condition(1)} do ${turns} = ${turns} + 1 ${body()}end`,
      () =>
        `local ${turns} = 0 repeat ${turns} = ${turns} + 1 local done = ${turns} > 2 ${body()}until done or ${write.condition(1)}`,
      () =>
        `for k, v in pairs(${table}) do ${table}[k] = type(v) ~= "${scope.pick(["number", "table"])}" and k or nil end`,
    );
  }

  /** Labels that jump among one another, so that loops have several ways in. */
  private jumps(depth: number): string {
    const { scope, write } = this;
    const labels = Array.from({ length: 2 + scope.below(3) }, () => scope.fresh("label"));
    const left = scope.fresh("left");
    const jump = (): string =>
      `${left} = ${left} - 1 if ${left} > 0 and ${write.condition(1)} then goto ${scope.pick(labels)} end`;
    const parts = labels.map((label) => `::${label}:: do step()${this.block(depth - 1)}${jump()} end`);
    return `do local ${left} = 7 ${jump()}\n${parts.join("\n")}\nend`;
  }

  /** Closures made in a loop, each over that turn's variables, and called after it. */
  private closures(depth: number): string {
    const { scope, write } = this;
    const made = scope.fresh("made");
    const turn = scope.nested({ inLoop: true }, () => {
      const [index, own] = [scope.declare("number"), scope.declare("number")];
      const counter = `function() ${own} = ${own} + ${index} return ${own} end`;
      const rest = `${made}[#${made} + 1] = ${counter}\n${made}[#${made} + 1] = ${write.function(depth - 1)};`;
      return scope.pick([
        `for ${index} = 1, 2 do step() local ${own} = 10 ${rest}${this.block(depth - 1)}end`,
        `do local ${index} = 0 ::${made}:: local ${own} = 10 ${index} = ${index} + 1 ${rest} if ${index} < 2 then goto ${made} end end`,
      ]);
    });
    return `local ${made} = {} ${turn}\nfor _, f in ipairs(${made}) do show(pcall(f)) show(pcall(f, 1)) end`;
  }

  /** Keys of every kind come and go, in numbers on either side of where a table starts to index them. */
  private set(): string {
    const { scope } = this;
    const key = scope.pick(["{}", "-i", "i * 1000", "i + 0.5", 'i .. "," .. i % 3', "i % 2 == 0 and {} or -i"]);
    return `do local set, keys, sum = {}, {}, 0
      for i = 1, ${1 + scope.below(40)} do keys[i] = ${key} ${scope.pick(["set[keys[i]] = i", "rawset(set, keys[i], i)"])} end
      for _, value in pairs(set) do sum = sum + value end
      for i = 1, #keys, ${1 + scope.below(3)} do set[keys[i]] = nil end
      for i = 1, #keys, ${2 + scope.below(5)} do set[keys[i]] = (set[keys[i]] or 0) + 100 end
      for key, value in pairs(set) do sum = sum + value if value % 3 == 0 then set[key] = nil end end
      show(sum, set, rawget(set, keys[1]), set[keys[#keys]]) end`;
  }

  /** Copies, changes and clears fields by the keys of a loop, as tweens and class libraries do. */
  private fields(): string {
    const { scope } = this;
    const names = scope.several(7, () => scope.pick(["x", "y", "size", "", "7", "length", "name", "__proto__"]));
    const target = scope.pick(["{}", "{ x = 1, 5 }", "setmetatable({}, { __index = { y = 2, size = 3 } })"]);
    return `do local goal, target = { ${names.map((name, at) => `["${name}"] = ${at}`)} }, ${target}
      for turn = 1, 3 do
        for key, value in pairs(goal) do target[key] = (target[key] or 0) + value end
        for key, value in pairs(target) do if value % 3 == turn then target[key] = nil end end
      end
      show(target, table.unpack(table.move({ 4, 5, 6 }, ${scope.below(3)}, ${scope.below(5)}, 1, ${scope.pick(["{}", "{ 1 }", "{ 1, 2, 3, 4, 5 }"])}), 1, 5)) end`;
  }

  /** A function that calls itself from the middle of something, very deep, and runs any code at the bottom. */
  private recursion(depth: number): string {
    const { scope, write } = this;
    const [down, n] = [scope.fresh("down"), scope.fresh("n")];
    const again = `${down}(${n} - 1${scope.pick(["", ", kept", ", 1, 2"])})`;
    const middle = scope.pick([
      `return 1 + num(${again}) + num(kept)`,
      `local a, b = ${again} return b, a, ${n}`,
      `return short(${n} .. "," .. str((${again})))`,
      `local t = { x = ${n}, y = ${again}, ${n} % 7 } return t.x + num(t.y) + t[1]`,
      `local sum = 0 for i = 1, 2 do sum = sum + num(i == 1 and ${again} or ${down}(-1)) + i end return sum`,
      `for key, value in pairs({ 5, x = 6 }) do if key == 1 then kept = ${again} else return value + num(kept) end end`,
      `local get = function() ${n} = ${n} + 1 return ${n} end local got = ${again} return get() + num(got) + ${n}`,
      `return select("#", ${n}, ${again}), table.unpack({ kept })`,
      `if ${n} % 500 == 0 then return ${again} end ${again} return math.max(${n}, 1, 2)`,
    ]);
    const bottom = scope.nested(
      { hasVarargs: false, inLoop: false },
      () => `${this.lines(depth - 1)}\nreturn ${write.values(0, 0)}`,
    );
    return `do ${scope.pick(["local ", ""])}function ${down}(${n}, kept) if ${n} < 0 then return 2 elseif ${n} == 0 then enter()\n${bottom}\nend\n${middle} end
      show(${down}(${DEEP_CALLS})) end`;
  }

  private environment(depth: number): string {
    return `do local _ENV = setmetatable({}, { __index = _ENV })${this.block(depth)}show(_ENV) end`;
  }
}

export function randomProgram(seed: number): string {
  const scope = new Scope(seed);
  const statements = new Statements(scope);
  const first = FIRST_VALUES.flatMap(([kind, value]) => [
    `${scope.declare(kind)} = ${value}`,
    `local ${scope.declare(kind)} = ${value}`,
  ]);
  const part = (): string =>
    scope.nested(
      {},
      () =>
        `refuel() show(${scope.pick(["pcall", "drive"])}(function(...)\n${statements.lines(DEPTH, 2)}\nend, 1, nil))`,
    );
  const parts = Array.from({ length: scope.oneIn(LONG_PROGRAM_ODDS) ? PARTS_OF_LONG_PROGRAM : scope.below(2) }, part);
  // The last lines are unprotected, so that tracebacks are compared too.
  return [
    ...first,
    ...parts,
    scope.oneIn(CLASS_FAMILY_ODDS) ? classFamily(scope) : "",
    "refuel()",
    statements.lines(DEPTH, parts.length > 0 ? 1 : 3),
    `show(${scope.variable("table")})`,
  ].join("\n");
}
