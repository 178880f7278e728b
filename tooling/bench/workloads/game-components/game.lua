-- An entity system: each component is a table keyed by ids that only ever grow.
local scale = 1
local seed = 7
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local components = { position = {}, velocity = {}, health = {}, burning = {} }
local last_id = 0

local function spawn()
  last_id = last_id + 1
  components.position[last_id] = { x = random(300), y = random(200) }
  components.health[last_id] = 20 + random(200)
  if last_id % 4 ~= 0 then components.velocity[last_id] = { x = random(3) - 2, y = random(3) - 2 } end
  if last_id % 3 == 0 then components.burning[last_id] = true end
end

local function each(a, b, system)
  for id, first in pairs(components[a]) do
    local second = components[b][id]
    if second then system(id, first, second) end
  end
end

for _ = 1, 2000 * scale do spawn() end

function _update()
  local dead, sum = {}, 0
  each("velocity", "position", function(_, v, p) p.x, p.y = (p.x + v.x) % 300, (p.y + v.y) % 200 end)
  each("burning", "health", function(id, _, health) components.health[id] = health - 3 end)
  each("health", "position", function(id, health, p)
    components.health[id] = health - 1
    sum = sum + p.x
    if health <= 0 then dead[#dead + 1] = id end
  end)
  for _, id in ipairs(dead) do
    for _, store in pairs(components) do store[id] = nil end
    spawn()
  end
  if tiny.frame == 10 then console.log(sum, last_id) end
end
