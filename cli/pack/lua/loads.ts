// Finds in a file's bytecode where it loads other files, and under which names.
//
// Each function is read once from top to bottom, noting what each register may hold. A temporary never outlives one
// turn of a loop, so only forward jumps matter to it. A named local, which loops and closures can change, may hold all
// that is ever put in it, so the file is read again until no local learns anything new.
import { FIRST_CONSTANT, jumpTarget, type Local, lastWritten, Op, type Proto } from "../../../engine/lua/bytecode.ts";
import {
  ANY_TEXT,
  builtins,
  concatenated,
  either,
  formatted,
  literal,
  NOTHING,
  UNKNOWN,
  type Value,
} from "./values.ts";

const LOADERS = ["require", "dofile", "loadfile"];
const GLOBALS = "_G";
const REGISTRIES = ["package.preload", "package.loaded"];
const FOLLOWED = new Set([
  ...LOADERS,
  ...REGISTRIES,
  ...[GLOBALS, "load", "package", "pcall", "xpcall", "type", "string", "string.format"],
]);
/** A local that still grows after this many readings, as in `path = path .. part`, may be any text. */
const EXACT_READINGS = 3;

export interface Load {
  /** "require" takes a module's name, and the others a path. */
  loader: string;
  /** It may hold `ANY_TEXT`. */
  name: string;
  line: number;
  /** Whether the game is ready for it to fail, as under `pcall`, or may never come to use this name. */
  optional: boolean;
}

export interface Loads {
  loads: Load[];
  /** The modules that it puts in `package.preload` or `package.loaded`. */
  provided: string[];
  /** The first line where the name of a loader, as a string, goes out of sight: `rawget(_G, "require")`. */
  namesLoaderAt?: number;
  /** Whether it can read a global by a name that is made at run time. */
  readsAnyGlobal: boolean;
  /** Whether it uses `load`, which can make code of any string. */
  runsText: boolean;
}

/** What the readings of one file share. */
class Reading {
  readonly found: Loads = { loads: [], provided: [], readsAnyGlobal: false, runsText: false };
  readonly guarded = new Set<Proto>();
  learned = false;

  constructor(
    readonly locals: Map<Local, Value>,
    private readonly exact: boolean,
  ) {}

  assign(local: Local, value: Value): void {
    const before = this.locals.get(local) ?? NOTHING;
    const after = either(before, value);
    if (after === before) return;
    this.locals.set(local, this.exact ? after : either(after, UNKNOWN));
    this.learned = true;
  }
}

class FunctionReader {
  private registers: Value[] = [];
  /** The locals in scope, by register. */
  private readonly scope: Local[] = [];
  /** The registers as the jumps to an instruction left them. */
  private readonly arrivals = new Map<number, Value[][]>();
  private readonly children: FunctionReader[] = [];
  private line = 0;

  constructor(
    private readonly reading: Reading,
    private readonly proto: Proto,
    private readonly upvalues: Local[],
  ) {}

  read(): void {
    const { code, locals, lines } = this.proto;
    let nextLocal = 0;
    for (let pc = 0; pc < code.length; pc++) {
      for (const other of this.arrivals.get(pc) ?? []) {
        this.registers = this.registers.slice(0, other.length).map((value, at) => either(value, other[at]));
      }
      for (; locals[nextLocal]?.start <= pc; nextLocal++) {
        const local = locals[nextLocal];
        this.reading.assign(local, this.registers[local.register] ?? UNKNOWN);
        this.scope.length = local.register;
        this.scope.push(local);
      }
      while (this.scope.length > 0 && this.scope[this.scope.length - 1].end <= pc) this.scope.pop();
      this.line = lines[pc];
      this.step(pc);
      this.noteJump(pc);
    }
    for (const child of this.children) child.read();
  }

  private step(pc: number): void {
    const { code, constants } = this.proto;
    const { opcode, A, B, C, Bx } = code[pc];
    switch (opcode) {
      case Op.Move:
      case Op.TestSet:
        this.set(A, this.get(B));
        break;
      case Op.LoadConstant:
        this.set(A, literal(constants[Bx]));
        break;
      case Op.LoadFarConstant:
        this.set(A, literal(constants[code[pc + 1].Ax]));
        break;
      case Op.LoadBoolean:
      case Op.LoadNil:
        for (let register = A; register <= lastWritten(code[pc]); register++) this.set(register, NOTHING);
        break;
      case Op.GetUpvalue:
        this.set(A, this.valueOf(this.upvalues[B]));
        break;
      case Op.SetUpvalue:
        this.reading.assign(this.upvalues[B], this.get(A));
        break;
      case Op.GetUpvalueField:
        this.set(A, this.field(this.valueOf(this.upvalues[B]), this.get(C)));
        break;
      case Op.GetField:
        this.set(A, this.field(this.get(B), this.get(C)));
        break;
      case Op.SetUpvalueField:
        this.store(this.valueOf(this.upvalues[A]), this.get(B), this.get(C));
        break;
      case Op.SetField:
        this.store(this.get(A), this.get(B), this.get(C));
        break;
      case Op.Self: {
        const isFormat = this.get(C).texts[0] === "format";
        this.set(A + 1, this.get(B));
        this.set(A, isFormat ? builtins(["string.format"]) : UNKNOWN);
        break;
      }
      case Op.Concat:
        this.set(A, this.range(B, C - B + 1).reduce(concatenated));
        break;
      case Op.Closure:
        this.set(A, this.closure(this.proto.children[Bx]));
        break;
      case Op.Call:
      case Op.TailCall: {
        const result = this.call(this.get(A), this.range(A + 1, B - 1), false);
        this.forgetFrom(A);
        this.set(A, result);
        break;
      }
      case Op.Return:
        this.lose(this.range(A, B - 1));
        break;
      case Op.SetList:
        this.lose(this.range(A + 1, B || -1));
        break;
      case Op.CountPrepare:
      case Op.CountLoop:
      case Op.IteratorCall:
      case Op.IteratorLoop:
        this.forgetFrom(A);
        break;
      case Op.Vararg:
        if (B !== 2) this.forgetFrom(A);
        this.set(A, UNKNOWN);
        break;
      default:
        if (lastWritten(code[pc]) === A) this.set(A, UNKNOWN);
    }
  }

  private noteJump(pc: number): void {
    const target = jumpTarget(this.proto, pc);
    if (target === undefined || target <= pc) return;
    const { opcode, A } = this.proto.code[target];
    // The variables of a `for ... in` are set after its body.
    if (opcode === Op.IteratorCall) this.forgetFrom(A);
    else if (this.arrivals.has(target)) this.arrivals.get(target)?.push([...this.registers]);
    else this.arrivals.set(target, [[...this.registers]]);
  }

  private valueOf(local: Local): Value {
    return this.reading.locals.get(local) ?? NOTHING;
  }

  private get(operand: number): Value {
    if (operand >= FIRST_CONSTANT) return literal(this.proto.constants[operand - FIRST_CONSTANT]);
    return operand < this.scope.length ? this.valueOf(this.scope[operand]) : (this.registers[operand] ?? UNKNOWN);
  }

  /** A count below 0 stands for all that a call or `...` has left. */
  private range(first: number, count: number): Value[] {
    const length = count < 0 ? Math.max(1, this.registers.length - first) : count;
    return Array.from({ length }, (_, at) => this.get(first + at));
  }

  private set(register: number, value: Value): void {
    while (this.registers.length < register) this.registers.push(UNKNOWN);
    this.registers[register] = value;
    if (register < this.scope.length) this.reading.assign(this.scope[register], value);
  }

  private forgetFrom(register: number): void {
    this.registers.splice(register);
  }

  private closure(proto: Proto): Value {
    // In `local function f`, f's own local begins after the closure that uses it.
    const localIn = (register: number): Local =>
      this.scope[register] ?? this.proto.locals.find((local) => local.start === proto.madeAt + 1);
    const upvalues = proto.upvalues.map(({ fromRegister, index }) =>
      fromRegister ? localIn(index) : this.upvalues[index],
    );
    this.children.push(new FunctionReader(this.reading, proto, upvalues));
    return { ...UNKNOWN, closure: proto };
  }

  private field(table: Value, key: Value): Value {
    const { found } = this.reading;
    const isGlobal = table.builtins.includes(GLOBALS);
    if (isGlobal && key.texts.includes(ANY_TEXT)) found.readsAnyGlobal = true;
    const paths = table.builtins.flatMap((owner) =>
      key.texts.map((name) => (owner === GLOBALS ? name : `${owner}.${name}`)),
    );
    const names = paths.filter((path) => FOLLOWED.has(path));
    if (names.includes("load")) found.runsText = true;
    // `env.require` may be the real one, where `env` came from elsewhere, but is more likely a door's or a quest's own.
    if (!isGlobal) names.push(...key.texts.filter((name) => LOADERS.includes(name)).map((name) => `?${name}`));
    return names.length === 0 ? UNKNOWN : builtins(names);
  }

  private store(table: Value, key: Value, value: Value): void {
    if (table.builtins.some((name) => REGISTRIES.includes(name))) this.reading.found.provided.push(...key.texts);
    this.lose([value]);
  }

  private call(callee: Value, values: Value[], isGuarded: boolean): Value {
    const [first = NOTHING, ...rest] = values;
    const is = (name: string): boolean => callee.builtins.includes(name);
    for (const loader of LOADERS) {
      if (is(loader)) this.noteLoads(loader, first.texts, isGuarded || loader === "loadfile" || first.texts.length > 1);
      if (is(`?${loader}`))
        this.noteLoads(
          loader,
          first.texts.filter((name) => name !== ANY_TEXT),
          true,
        );
    }
    if (is("pcall") || is("xpcall")) {
      if (first.closure) this.reading.guarded.add(first.closure);
      this.call(first, is("pcall") ? rest : rest.slice(1), true);
    } else if (!is("type")) this.lose(values);
    return is("string.format") && callee.builtins.length === 1 ? formatted(first) : UNKNOWN;
  }

  private noteLoads(loader: string, names: readonly string[], optional: boolean): void {
    const { found, guarded } = this.reading;
    for (const name of names)
      found.loads.push({ loader, name, line: this.line, optional: optional || guarded.has(this.proto) });
  }

  /** These values go where they cannot be followed: into a table, to a function or back to a caller. */
  private lose(values: Value[]): void {
    const { found } = this.reading;
    for (const { builtins: names, texts } of values) {
      for (const loader of LOADERS) if (names.includes(loader)) this.noteLoads(loader, [ANY_TEXT], true);
      if (names.includes(GLOBALS)) found.readsAnyGlobal = true;
      if (names.some((name) => REGISTRIES.includes(name))) found.provided.push(ANY_TEXT);
      if (texts.some((text) => LOADERS.includes(text))) found.namesLoaderAt ??= this.line;
    }
  }
}

export function findLoads(chunk: Proto): Loads {
  const environment: Local = { name: "_ENV", register: 0, start: 0, end: 0 };
  const locals = new Map([[environment, builtins([GLOBALS])]]);
  for (let count = 1; ; count++) {
    const reading = new Reading(locals, count <= EXACT_READINGS);
    new FunctionReader(reading, chunk, [environment]).read();
    if (!reading.learned) return reading.found;
  }
}
