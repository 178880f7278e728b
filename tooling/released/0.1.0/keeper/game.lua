-- Saves values of every kind on its first visit, and compares them on later ones. It has no id.
local values = {
  best = 1200,
  name = "Zoë",
  bytes = "\0\255\1",
  progress = { level = 3, times = { 42.5, 0.1, -7 }, [10] = true, ["10"] = false, [2.5] = "half", [true] = {} },
}

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in pairs(a) do
    if not same(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

function _init()
  local found = {}
  for name in pairs(values) do found[name] = floppy.get(name) end
  if next(found) then return console.log(same(found, values) and "all kept" or "changed") end
  for name, value in pairs(values) do floppy.put(name, value) end
  console.log("first visit")
end

ctrl.bind("jump", keys.space, "south")

function _update()
  if ctrl.pressed("jump") then console.log("jump") end
  if ctrl.pressed(keys.left) then console.log("left") end
end
