-- What stands in the park, and what is in the way.
local ground = require("ground")
local plan = require("plan")
local stage = require("stage")

local CELL = ground.CELL
local LARGEST_PROP = 72
local HEDGE_ROW = 3

-- `solid` is the width and depth of what blocks. Walkers are points, so it includes room for their bodies.
local PROPS = {
  O = { sprite = "oak", solid = { 16, 9 }, shadow = "shadow_tree", tree = true },
  C = { sprite = "cherry", solid = { 16, 9 }, shadow = "shadow_tree", tree = true },
  M = { sprite = "maple", solid = { 16, 9 }, shadow = "shadow_tree", tree = true },
  B = { sprite = "bench", solid = { 40, 10 }, shadow = "shadow_wide" },
  b = { sprite = "bush", solid = { 26, 10 } },
  L = { sprite = "lamp", solid = { 10, 6 }, shadow = "shadow_small", lamp = true },
  G = { sprite = "gate", shift = CELL / 2 },
  d = { sprite = "duck", swims = true },
  ["#"] = { sprite = "hedge" },
}

local park = { props = {}, solids = {}, trees = {} }
local lawn = {
  left = CELL * 1.5, right = ground.width - CELL * 1.5, top = (HEDGE_ROW + 1) * CELL, bottom = ground.height - CELL,
}

local function block(x, y, width, height, prop)
  table.insert(park.solids, { x = x, y = y, width = width, height = height, prop = prop })
end

local function plant(kind, x, y)
  local prop = { kind = kind, x = x + (kind.shift or 0), y = y }
  table.insert(park.props, prop)
  if kind == PROPS.G then park.gate = prop end
  if y < lawn.top then return end
  if kind.tree then table.insert(park.trees, prop) end
  if kind.solid then block(x - kind.solid[1] / 2, y - kind.solid[2] / 2, kind.solid[1], kind.solid[2], prop) end
end

for row, line in ipairs(plan) do
  local y = (row - 0.5) * CELL
  for column, letter in line:gmatch("()([^.:~])") do
    local x = (column - 0.5) * CELL
    if letter == "S" then park.pondside = { x = x, y = y } else plant(PROPS[letter], x, y) end
  end
  for first, after in line:gmatch("()[~d]+()") do
    block((first - 1) * CELL - 3, y - CELL / 2, (after - first) * CELL + 6, CELL + 2)
  end
end
block(0, 0, ground.width, lawn.top)
block(0, lawn.bottom, ground.width, CELL)
block(0, 0, lawn.left, ground.height)
block(lawn.right, 0, CELL, ground.height)

local obstacles = { boxes = park.solids }

function park.move(body, dx, dy)
  return map.move(body, dx, dy, obstacles)
end

-- Whether a point is on the lawn or a path, with `room` pixels free all round.
function park.is_clear(x, y, room)
  local spot = { x = x - room, y = y - room, width = room * 2, height = room * 2 }
  for _, solid in ipairs(park.solids) do
    if math.roverlap(spot, solid) then return false end
  end
  return x > 0 and x < ground.width and y > 0 and y < ground.height
end

function park.is_behind_tree(x, y)
  for _, tree in ipairs(park.trees) do
    if math.abs(x - tree.x) < 30 and y < tree.y and y > tree.y - 64 then return true end
  end
  return false
end

function park.props_in_view(left, top)
  local found, right, bottom = {}, left + tiny.width, top + tiny.height + LARGEST_PROP
  for _, prop in ipairs(park.props) do
    local x, y = prop.x, prop.y
    if y > top - CELL * 2 and y < bottom and x > left - LARGEST_PROP and x < right + LARGEST_PROP then
      found[#found + 1] = prop
    end
  end
  return found
end

local function draw_duck(duck)
  local time = tiny.t * 0.4 + duck.x
  stage.put(spr.anim("duck", time), duck.x + math.sin(time) * 14, duck.y + math.cos(time) * 3, math.cos(time) < 0)
end

function park.draw(props, lamps_lit)
  for _, prop in ipairs(props) do
    if prop.kind.swims then
      draw_duck(prop)
    else
      stage.put(prop.kind.lamp and lamps_lit and "lamp_lit" or prop.kind.sprite, prop.x, prop.y)
    end
  end
end

return park
