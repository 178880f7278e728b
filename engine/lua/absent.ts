// What code from other Lua hosts reaches for and Mote does not have, with what to use instead. None of these is
// defined: a game may test for one, or make its own. They only add to the error that a missing one causes.

const GUIDE = 'see "Coming from LÖVE and PICO-8" in the docs';

/** PICO-8's functions, and Mote's nearest. `map`, `sfx` and `spr` are Mote's libraries, which cannot be called. */
const PICO_8: Record<string, string> = {
  abs: "math.abs",
  add: "table.insert",
  atan2: "math.atan2(dy, dx), in radians",
  band: "&",
  bnot: "~",
  bor: "|",
  btn: "ctrl.pressing",
  btnp: "ctrl.pressed",
  bxor: "~",
  camera: "gfx.camera",
  cartdata: "floppy.get and floppy.put",
  ceil: "math.ceil",
  chr: "string.char",
  circ: "shape.circle",
  circfill: "shape.circlef",
  clip: "gfx.clip",
  cls: "gfx.cls",
  cocreate: "coroutine.create",
  color: "the last argument of each drawing function",
  coresume: "coroutine.resume",
  cos: "math.cos, in radians",
  costatus: "coroutine.status",
  count: "#",
  del: "table.remove, with the item's position",
  deli: "table.remove",
  dget: "floppy.get",
  dset: "floppy.put",
  fget: "map.cflag",
  fillp: "gfx.dither",
  flip: "tiny.run and tiny.wait",
  flr: "math.floor",
  foreach: "for item in all(list) do ... end",
  line: "shape.line",
  map: "map.draw",
  max: "math.max",
  menuitem: "ctrl.menu",
  mget: "map.get",
  mid: "math.clamp(low, value, high)",
  min: "math.min",
  mset: "map.set",
  music: "sound.music",
  ord: "string.byte",
  oval: "shape.circle",
  ovalfill: "shape.circlef",
  pal: "gfx.pal",
  palt: "gfx.pal",
  peek: "a table",
  pget: "gfx.pget",
  poke: "a table",
  printh: "console.log",
  pset: "gfx.pset",
  rect: "shape.rect(x, y, width, height, color)",
  rectfill: "shape.rectf(x, y, width, height, color)",
  rnd: "math.random() * n, or math.rnd(list)",
  sfx: "sound.sfx",
  sget: "spr.pget",
  sgn: "math.sign",
  shl: "<<",
  shr: ">>",
  sin: "math.sin, in radians",
  split: "string.gmatch",
  spr: "spr.draw",
  sqrt: "math.sqrt",
  srand: "math.randomseed",
  sset: "spr.pset",
  sspr: "spr.sdraw or spr.rdraw",
  stat: "ctrl.touch for the mouse, or os.date",
  sub: "string.sub",
  t: "tiny.t",
  time: "tiny.t",
  tonum: "tonumber",
  tostr: "tostring",
  yield: "coroutine.yield",
};

const NO_FILES = "a game has no files: floppy keeps saves, require loads data, and console.log writes a line";
const NO_ENVIRONMENTS = "that is Lua 5.1's: use _ENV, or the fourth argument of load";

/** By how a game spells them. */
const OTHERS: Record<string, string> = {
  io: NO_FILES,
  love: `that is LÖVE's: use _update and _draw, with gfx, shape, spr, ctrl and sound; ${GUIDE}`,
  bit: "that is LuaJIT's: use bit32, or the operators & | ~ << >>",
  ffi: "that is LuaJIT's: use tables",
  getfenv: NO_ENVIRONMENTS,
  setfenv: NO_ENVIRONMENTS,
  module: "that is Lua 5.1's: have the file return a table",
  debug: 'this game uses that name for itself, so get the library with require("debug")',
  "os.exit": "a game cannot close its page: tiny.exit goes to another script",
  "os.remove": NO_FILES,
  "os.rename": NO_FILES,
  "os.tmpname": NO_FILES,
  "math.tointeger": "there is one kind of number: use math.floor",
  "math.type": "there is one kind of number: test x % 1 == 0",
  "math.maxinteger": "there is one kind of number: use 2^53 or math.huge",
  "math.mininteger": "there is one kind of number: use -2^53 or -math.huge",
  "string.pack": "use string.char and bit32",
  "string.unpack": "use string.byte and bit32",
};

/** For a name such as `io` or `os.exit` that turned out to be nil. */
export function insteadOf(name: string): string | undefined {
  return Object.hasOwn(OTHERS, name) ? OTHERS[name] : undefined;
}

/** For a global that could not be called. */
export function insteadOfCalling(name: string): string | undefined {
  return Object.hasOwn(PICO_8, name) ? `for PICO-8's ${name}, use ${PICO_8[name]}` : undefined;
}
