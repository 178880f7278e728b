// A family of classes in one of the styles that libraries use, which is changed in every way while its objects are in
// use. It is for a file's top level. This reaches what the compiled tier caches about classes, and their shapes.
import type { Scope } from "./scope.ts";

const FIELDS = ["x", "y", "hp", "name", "length", "flash", "update", "kind"];
const METHODS = ["update", "hit", "len", "kind", "call"];
const VALUES = ["1", "2.5", '"a"', "nil", "false", "true", "-0.0"];
/** Enough for a class to be thought worth remembering. */
const WARM_UP = 12;

/** Each defines `extend(parent)`, whose classes can be called. */
const LIBRARIES = [
  `local function make(class, ...) local o = setmetatable({}, class) o:init(...) return pause(o) end
  local function extend(parent)
    local class = { super = parent, __call = make }
    class.__index = class
    return setmetatable(class, parent or { __call = make })
  end`,
  `local function extend(parent)
    local class = {}
    for key, value in pairs(parent or {}) do class[key] = value end
    class.__index, class.super = class, parent
    return setmetatable(class, { __call = function(_, ...) local o = {} setmetatable(o, class) o:init(...) return o end })
  end`,
  `local function make(class, ...) local o = setmetatable({ class = class, x = 7 }, { __index = class }) o:init(...) return o end
  local function extend(parent) return setmetatable({ super = parent }, { __index = parent, __call = make }) end`,
  `local function make(class, ...) local o = { hp = 1 } o.y = ... setmetatable(o, class) class.__index = class o:init(...) return o end
  local function extend(parent)
    -- A change may make a loop of the classes, and overflowing the stack is slow.
    local depth = 0
    local function inherit(_, key)
      depth = depth + 1
      local value = depth < 9 and parent and parent[key] or nil
      depth = 0
      return value
    end
    return setmetatable({}, { __call = make, __index = inherit })
  end`,
];

export function classFamily(scope: Scope): string {
  const classes = Array.from({ length: 2 + scope.below(5) }, (_, at) => `C${at}`);
  const someClass = (): string => scope.pick(classes);
  const object = (): string => `objects[${1 + scope.below(classes.length)}]`;
  const holder = (): string => (scope.oneIn(3) ? object() : someClass());
  const name = (): string => scope.pick([...FIELDS, ...METHODS]);
  const value = (): string => (scope.oneIn(3) ? `function() return ${scope.below(100)} end` : scope.pick(VALUES));
  const assignments = (): string =>
    scope
      .several(3, () => `self.${scope.pick(FIELDS)} = ${scope.pick(VALUES.filter((each) => each !== "nil"))}`)
      .map((assignment) => (scope.oneIn(4) ? `if n == 2 then ${assignment} end` : assignment))
      .join(" ");

  const definitions = classes.map((each, at) => {
    const parent = at === 0 ? "nil" : classes[scope.below(at)];
    const methods = scope.several(
      2,
      () => `function ${each}:${scope.pick(METHODS)}(n) ${assignments()} return ${at} end`,
    );
    const init = `function ${each}:init(n) ${at === 0 ? "self.x = n" : `${parent}.init(self, n)`} ${assignments()} end`;
    const create = `function ${each}.create(n) return setmetatable({ x = n, ${scope.pick(FIELDS)} = 1 }, ${each}) end`;
    return `local ${each} = extend(${parent})\n${create}\n${init}\n${methods.join("\n")}`;
  });
  const handler = (): string =>
    scope.pick(["nil", someClass(), "function(_, key) return type(key) end", "function(_, a, b) return b end"]);
  const change = (): string =>
    scope.either(
      () => `${holder()}.${name()} = ${value()}`,
      () => `${holder()}.${name()} = ${value()}`,
      () => `local key = "${name()}" ${holder()}[key] = ${value()}`,
      () => `rawset(${holder()}, "${name()}", ${value()})`,
      () => `${someClass()}.__${scope.pick(["index", "index", "newindex", "eq", "len", "call"])} = ${handler()}`,
      () => `getmetatable(${holder()}).__${scope.pick(["index", "newindex", "call"])} = ${handler()}`,
      () => `setmetatable(${holder()}, ${scope.pick([someClass(), `{ __index = ${holder()} }`])})`,
      () => `setmetatable(${someClass()}, nil)`,
      () => `${object()} = ${someClass()}${scope.pick(["", ".create"])}(${scope.below(3)})`,
    );
  const reads = scope
    .several(3, name)
    .map((key) => scope.pick([`short(o.${key})`, `short(o[short("${key}")])`, `(o.${key} and 1 or 0)`]));
  const steps = Array.from({ length: 2 + scope.below(5) }, () => `show(pcall(function() ${change()} end)) probe()`);
  return `do ${scope.pick(LIBRARIES)}
${definitions.join("\n")}
local objects = { ${classes.map((each, at) => `${each}(${at})`)} }
local function look(o) return type(o.${name()}), ${[...reads, "#o", "o == objects[1]"]} end
local function use(o) return o:${scope.pick(METHODS)}(2) end
local function probe()
  for _, o in ipairs(objects) do
    for i = 1, ${WARM_UP} do if not pcall(look, o) then break end pcall(use, o) end
    show(pcall(look, o)) show(pcall(use, o)) show(keysInOrder(o))
  end
end
probe()
${steps.join("\n")}
end`;
}
