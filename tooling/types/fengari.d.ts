// fengari ships no types. These are the parts of its internals that engine/lua/interpreter uses.

declare module "fengari/src/*" {
  export interface TString {
    hash: string | null;
    realstring: Uint8Array;
  }
  export interface TValue {
    type: number;
    value: unknown;
    setfltvalue(value: number): void;
    setivalue(value: number): void;
    setfrom(other: TValue): void;
  }
  export interface Instruction {
    opcode: number;
    A: number;
    B: number;
    C: number;
    Ax: number;
    Bx: number;
    sBx: number;
  }
  export interface RawProto {
    k: TValue[];
    p: RawProto[];
    code: Instruction[];
    lineinfo: number[];
    locvars: { varname: TString; startpc: number; endpc: number }[];
    upvalues: { name: TString; instack: boolean | number; idx: number }[];
    numparams: number;
    is_vararg: boolean;
    maxstacksize: number;
    linedefined: number;
    lastlinedefined: number;
    cache: LClosure | null;
  }
  export interface LClosure {
    p: RawProto;
    upvals: TValue[];
  }
  export interface Table {
    strong: Map<unknown, { key: TValue; value: TValue }>;
    /** The entry that was added last. */
    l: object | undefined;
    metatable: Table | null;
    flags: number;
  }
  export interface CallInfo {
    func: TValue;
    funcOff: number;
    top: number;
    previous: CallInfo | null;
    callstatus: number;
    l_base: number;
    l_savedpc: number;
  }
  export interface State {
    stack: TValue[];
    top: number;
    ci: CallInfo;
    base_ci: CallInfo;
    status: number;
    nny: number;
    nCcalls: number;
    l_G: { mt: (Table | null | undefined)[]; atnativeerror: JsFunction | null; meter?: Meter };
  }
  /** Mote's own addition: whoever counts a state's work and memory. */
  export interface Meter {
    memory: { room: number; check(): void };
    spend(units: number): void;
  }
  export interface LexState {
    /** The byte after the last token read, and the rest of the source. */
    current: number;
    z: { buffer: Uint8Array; off: number };
    t: { token: number };
    source: TString;
  }
  export type JsFunction = (L: State) => number;
  type Class<T, A extends unknown[] = never[]> = (new (...values: A) => T) & { prototype: T };

  /** Each file exports its own few of these. */
  interface Internals {
    LUA_MASKCOUNT: number;
    LUA_MULTRET: number;
    LUAI_MAXSTACK: number;
    CIST_LUA: number;
    constant_types: Record<`LUA_T${string}`, number>;
    thread_status: Record<`LUA_${string}`, number>;
    TValue: Class<TValue, [type: number, value: unknown]>;
    TString: Class<TString, [L: State | null, bytes: Uint8Array]>;
    Table: Class<Table, [L: State]>;
    LClosure: Class<LClosure>;
    Proto: Class<RawProto>;
    lua_State: Class<State>;
    RESERVED: Record<string, number>;
    luaX_next(state: LexState): void;
    luaX_syntaxerror(state: LexState, message: Uint8Array): never;
    lua_newstate(): State;
    lua_newthread(L: State): State;
    lua_sethook(L: State, hook: (L: State) => void, mask: number, count: number): void;
    lua_load(L: State, read: () => Uint8Array | null, data: null, name: string, mode: string): number;
    lua_pcallk(L: State, count: number, wanted: number, handler: 0, context: 0, resume: Continuation | null): number;
    lua_resume(L: State, from: State, count: number): number;
    lua_yield(L: State, count: number): never;
    lua_checkstack(L: State, count: number): boolean;
    luaD_throw(L: State, status: number): never;
    adjust_top(L: State, top: number): void;
    luaH_setfrom(L: State, table: Table, key: TValue, value: TValue): void;
    luaH_new(L: State): Table;
    luaH_getn(table: Table): number;
    luaS_hash(bytes: Uint8Array): string;
    luaS_hashlongstr(text: TString): string;
    luaS_new(L: State, bytes: Uint8Array): TString;
    luaS_bless(L: State, bytes: Uint8Array): TString;
    luai_nummod(L: State, a: number, b: number): number;
    luaO_str2num(bytes: Uint8Array, result: TValue): number;
    luaO_tostring(L: State, value: TValue): void;
    luaO_arith(L: State | null, operator: number, a: TValue, b: TValue, result: TValue): void;
    luaO_pushvfstring(L: State, format: Uint8Array, values: unknown[]): Uint8Array;
    lua_pushcfunction(L: State, callee: JsFunction): void;
    lua_pushlightuserdata(L: State, data: unknown): void;
    pushobj2s(L: State, value: TValue): void;
    luaT_trybinTM(L: State, a: TValue, b: TValue, result: TValue, event: number): void;
    luaG_runerror(L: State, format: Uint8Array, ...values: unknown[]): never;
    luaG_typeerror(L: State, value: TValue, action: Uint8Array): never;
    luaG_opinterror(L: State, a: TValue, b: TValue, action: Uint8Array): never;
    luaG_concaterror(L: State, a: TValue, b: TValue): never;
    luaG_ordererror(L: State, a: TValue, b: TValue): never;
  }
  export type Continuation = (L: State, status: number) => number;

  const internals: Internals;
  export default internals;
}
