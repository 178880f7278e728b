-- The level's cells: what they are made of, how they look, and digging them out.
local color = require("colors")
local effects = require("effects")
local loot = require("things.loot")
local sounds = require("sounds")
local world = require("world")

-- Collision values. An open cell has none.
local EARTH, ORE, ROCK = 1, 2, 3
local cave = { CELL = 16, EARTH = EARTH, ORE = ORE, ROCK = ROCK }

-- tiles.png has three rows of 16 for each theme: earth, rock, and then these.
local DIRT, PAVING, SHADOW, CRACK, GEMS, LITTER = 32, 36, 40, 41, 42, 43
local TILES_PER_THEME = 48
local TOUGHNESS = 2

local function tile(number)
  return world.floor.theme * TILES_PER_THEME + number
end

function cave.at(cx, cy)
  return map.cflag(cx, cy, "Walls")
end

function cave.cell_of(x, y)
  return x // cave.CELL, y // cave.CELL
end

function cave.middle_of(cx, cy)
  return (cx + 0.5) * cave.CELL, (cy + 0.5) * cave.CELL
end

function cave.new(columns, rows)
  cave.columns, cave.rows = columns, rows
  map.new(columns, rows, { sheet = "tiles.png", layers = { "Cracks", "Gems", "Walls", "Shadows", "Litter", "Floor" } })
  map.fill(0, 0, columns, rows, nil, ROCK, "Walls")
end

-- Sets what a cell is made of, except at the level's rim. cave.paint gives it its tiles.
function cave.set(cx, cy, material)
  if cx > 0 and cy > 0 and cx < cave.columns - 1 and cy < cave.rows - 1 then map.set(cx, cy, nil, material, "Walls") end
end

function cave.lay_floor(cx, cy, paved, rng)
  map.set(cx, cy, tile((paved and PAVING or DIRT) + rng.random(0, 3)), nil, "Floor")
  map.set(cx, cy, rng.random() < 0.09 and tile(LITTER + rng.random(0, 2)) or nil, nil, "Litter")
end

-- A wall has 16 tiles, one for each set of open sides: north counts 1, east 2, south 4 and west 8.
function cave.paint(cx, cy)
  local function open(dx, dy, worth)
    local x, y = cx + dx, cy + dy
    return x >= 0 and y >= 0 and x < cave.columns and y < cave.rows and not cave.at(x, y) and worth or 0
  end
  local material = cave.at(cx, cy)
  local sides = open(0, -1, 1) + open(1, 0, 2) + open(0, 1, 4) + open(-1, 0, 8)
  map.set(cx, cy, material and tile(material == ROCK and 16 + sides or sides), material, "Walls")
  map.set(cx, cy, material == ORE and tile(GEMS) or nil, nil, "Gems")
  map.set(cx, cy, cave.at(cx, cy - 1) and tile(SHADOW), nil, "Shadows")
end

local function crumble(cx, cy)
  local x, y = cave.middle_of(cx, cy)
  if cave.at(cx, cy) == ORE then
    loot.drop("gem", x, y, 3)
  elseif math.random() < 0.06 then
    loot.drop("wax", x, y, 1)
  end
  cave.set(cx, cy, nil)
  map.set(cx, cy, nil, nil, "Cracks")
  for y = cy - 1, cy + 1 do
    for x = cx - 1, cx + 1 do cave.paint(x, y) end
  end
  effects.burst(x, y, 10, color[world.floor.earth], 1.5)
end

-- Returns whether the cell gave way.
function cave.dig(cx, cy, power)
  local material = cave.at(cx, cy)
  if not material or material == ROCK then return false end
  if power >= TOUGHNESS or map.get(cx, cy, "Cracks") then
    crumble(cx, cy)
    return true
  end
  map.set(cx, cy, tile(CRACK), nil, "Cracks")
  return false
end

-- A blow on a wall, with its noise.
function cave.strike(cx, cy, power)
  local x, y = cave.middle_of(cx, cy)
  local is_rock = cave.at(cx, cy) == ROCK
  effects.burst(x, y, 4, is_rock and color.yellow or color[world.floor.earth])
  if cave.dig(cx, cy, power) then
    sounds.file("crumble.wav")
    cam2d.shake(1.5)
  else
    sounds.file("pick.wav", 0.4, is_rock and 1.4 or 0.8)
  end
end

return cave
