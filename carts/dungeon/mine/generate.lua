-- Makes a floor from its row of data/floors.csv. It draws only on its own random numbers, so a seed always gives
-- the same floor, whatever the players did on the one before.
local cave = require("mine.cave")
local creature = require("things.creature")
local goals = require("things.goals")
local props = require("things.props")
local queen = require("things.queen")
local shop = require("things.shop")
local world = require("world")

-- Rooms lie on a grid, one in each plot of this many cells. A floor says how many plots it has across.
local PLOT_WIDTH, PLOT_HEIGHT, PLOTS_DOWN = 11, 9, 3
local rng

local function shuffle(list)
  for i = #list, 2, -1 do
    local j = rng.random(i)
    list[i], list[j] = list[j], list[i]
  end
  return list
end

local function fill_with_earth(columns, rows)
  cave.new(columns, rows)
  for cy = 0, rows - 1 do
    for cx = 0, columns - 1 do
      local is_rock = rng.perlin(cx / 3.3, cy / 3.3) > 0.68
      cave.set(cx, cy, is_rock and cave.ROCK or rng.random() < 0.05 and cave.ORE or cave.EARTH)
      cave.lay_floor(cx, cy, false, rng)
    end
  end
end

-- A rough oval, paved in the middle. Returns the room, with a list of its outer cells to put things in.
local function carve_room(cx, cy, across, down)
  local room = { cx = cx, cy = cy, spots = {} }
  for dy = -down, down do
    for dx = -across, across do
      local far = math.dst(0, 0, dx / across, dy / down)
      if far < 0.95 + rng.random() * 0.25 then
        cave.set(cx + dx, cy + dy, nil)
        cave.lay_floor(cx + dx, cy + dy, far < 0.45 + rng.random() * 0.4, rng)
        if far > 0.5 then table.insert(room.spots, { cx + dx, cy + dy }) end
      end
    end
  end
  shuffle(room.spots)
  return room
end

-- Every pair of neighbours is joined, so that rock never shuts a room in. But some tunnels have fallen in.
local function carve_tunnel(from, to, fallen_share)
  local cx, cy = from.cx, from.cy
  while cx ~= to.cx or cy ~= to.cy do
    if rng.random(math.abs(to.cx - cx) + math.abs(to.cy - cy)) <= math.abs(to.cx - cx) then
      cx = cx + math.sign(to.cx - cx)
    else
      cy = cy + math.sign(to.cy - cy)
    end
    if cave.at(cx, cy) then cave.set(cx, cy, rng.random() < fallen_share and cave.EARTH or nil) end
  end
end

-- Calls add(x, y) for a number of free spots, taking the rooms in turn.
local function scatter(rooms, count, add)
  local first = rng.random(#rooms)
  for i = first, first + count - 1 do
    local spot = table.remove(rooms[i % #rooms + 1].spots)
    if spot then add(cave.middle_of(spot[1], spot[2])) end
  end
end

local function middle(room)
  return cave.middle_of(room.cx, room.cy)
end

-- Each layout returns the room to start in, and the others.
local function lay_out_mine(floor)
  fill_with_earth(floor.plots * PLOT_WIDTH + 2, PLOTS_DOWN * PLOT_HEIGHT + 2)
  local rooms = {}
  for i = 1, floor.plots * PLOTS_DOWN do
    local column, row = (i - 1) % floor.plots, (i - 1) // floor.plots
    local cx, cy = column * PLOT_WIDTH + rng.random(5, 7), row * PLOT_HEIGHT + rng.random(4, 6)
    rooms[i] = carve_room(cx, cy, rng.random(3, 4), rng.random(2, 3))
    if column > 0 then carve_tunnel(rooms[i - 1], rooms[i], 0.35) end
    if row > 0 then carve_tunnel(rooms[i - floor.plots], rooms[i], 0.35) end
  end
  goals.add_hatch(middle(table.remove(rooms, (#rooms + 1) // 2)))
  local start = table.remove(shuffle(rooms))
  for i = 1, floor.braziers do goals.add_brazier(middle(rooms[i])) end
  return start, rooms
end

local function lay_out_lair()
  fill_with_earth(23, 24)
  local start, hall = carve_room(11, 19, 4, 2), carve_room(11, 7, 9, 5)
  carve_tunnel(start, hall, 0)
  queen.add(middle(hall))
  for corner = 0, 3 do goals.add_brazier(cave.middle_of(6 + corner % 2 * 10, 5 + corner // 2 * 4)) end
  return start, { hall }
end

-- Returns where the heroes start.
return function(floor)
  rng = math.rng(world.seed * 10 + world.depth)
  local start, rooms = (floor.lair and lay_out_lair or lay_out_mine)(floor)
  for name in all({ "beetle", "drip", "moth" }) do
    scatter(rooms, floor[name], function(x, y) creature.add(name, x, y) end)
  end
  scatter(rooms, floor.keg, props.add_keg)
  scatter(rooms, floor.pot, props.add_pot)
  scatter(rooms, #rooms + 3, props.add_growth)
  local x, y = middle(start)
  shop.open(x, y - cave.CELL, shuffle(shop.catalogue()))
  for cy = 0, cave.rows - 1 do
    for cx = 0, cave.columns - 1 do cave.paint(cx, cy) end
  end
  return x, y + cave.CELL
end
