/**
 * What generated programs call. It keeps them finite, and shows values without depending on what the tiers may differ
 * in: the order of keys and the length of a table with holes.
 */
export const PRELUDE = `
local calls, steps = 0, 0
function refuel() calls, steps = 0, 0 end
function enter() calls = calls + 1 if calls > 90 then error("out of calls") end end
function step() steps = steps + 1 if steps > 400 then error("out of steps") end end

local function plain(v)
  if type(v) == "string" then return "'" .. v .. "'" end
  if v == 0 then return 1 / v < 0 and "-0" or "0" end
  return (type(v) == "number" or type(v) == "boolean") and tostring(v) or type(v)
end
local function dump(v)
  if type(v) ~= "table" then return plain(v) end
  local entries = {}
  for key, value in next, v do entries[#entries + 1] = plain(key) .. "=" .. plain(value) end
  table.sort(entries)
  return "{" .. table.concat(entries, " ") .. "}"
end
function show(...)
  local parts = table.pack(...)
  for i = 1, parts.n do parts[i] = dump(parts[i]) end
  console.log(table.concat(parts, ","))
  return ...
end

function keysInOrder(t)
  local keys = {}
  for key in next, t do keys[#keys + 1] = plain(key) end
  if not getmetatable(t) then table.sort(keys) end
  return table.concat(keys, " ")
end
function eitherWay(t) if t[1] then return ipairs end return pairs end

function num(v) return type(v) == "number" and v or 1 end
function str(v) return type(v) == "string" and v:sub(1, 24) or type(v) end
function short(v) if type(v) == "string" then return v:sub(1, 24) end return v end
function pause(...) if coroutine.isyieldable() then return coroutine.yield(...) end return ... end
function drive(f, ...)
  local co = coroutine.create(f)
  show(coroutine.resume(co, ...))
  while coroutine.status(co) == "suspended" do step() show(coroutine.resume(co, steps, "again")) end
  return coroutine.status(co)
end
function upto(n)
  return function(_, i) if i < n then return i + 1, pause(i) end end, nil, 0
end`;
