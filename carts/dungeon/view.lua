-- Draws the mine for the heroes at this screen: side by side if they share it, or whole when each has their own.
local candle = require("candle")
local cave = require("mine.cave")
local color = require("colors")
local dialogue = require("dialogue")
local effects = require("effects")
local hud = require("hud")
local light = require("light")
local world = require("world")

local view = {}

local function heroes_here()
  local here = {}
  if net.code() then
    for player in all(net.here()) do table.insert(here, world.heroes[player]) end
  end
  -- Offline, and for a spectator, it is all of them.
  return #here > 0 and here or world.heroes
end

-- The things that a pane may show, or be lit by.
local function things_near(x, y, width)
  local near = {}
  for thing in all(world.things) do
    local margin = math.max(32, thing.glow or thing.kind.glow or 0) + 10
    if math.abs(thing.x - x) < width / 2 + margin and math.abs(thing.y - y) < tiny.height / 2 + margin then table.insert(near, thing) end
  end
  return near
end

local function draw_things(things, alpha)
  for thing in all(things) do
    local x, y = juice.smooth(thing, alpha)
    gfx.queue(y - (thing.kind.behind or 0), thing.kind.draw, thing, x // 1, y // 1)
  end
  for hero in all(world.heroes) do
    local x, y = juice.smooth(hero, alpha)
    gfx.queue(y, candle.draw, hero, x // 1, y // 1)
  end
  gfx.flush()
end

local function draw_lamps(things)
  for thing in all(things) do
    local radius = thing.glow or thing.kind.glow
    if radius then light.lamp(thing.x, thing.y - 6, radius) end
  end
  for hero in all(world.heroes) do light.lamp(hero.x, hero.y - 8, candle.glow(hero)) end
end

function view.draw(alpha)
  local heroes = heroes_here()
  gfx.cls(color.ink)
  cam2d.bounds(-16, -16, cave.columns * cave.CELL + 32, cave.rows * cave.CELL + 64)
  for pane, hero in ipairs(heroes) do
    local width = gfx.pane(pane, #heroes)
    local x, y = juice.smooth(hero, alpha)
    -- The camera leans toward the queen, so that she is in view.
    local lean = world.boss and math.clamp(-36, (world.boss.y - 24 - y) / 2, 36) or 0
    local left, top = cam2d.follow(x, y - 6 + lean)
    local things = things_near(left + width / 2, top + tiny.height / 2, width)
    map.draw()
    draw_things(things, alpha)
    light.apply(function() draw_lamps(things) end)
    effects.draw()
    gfx.pane(pane, #heroes)
    if not dialogue.is_open() then hud.draw_hero(hero, x - left, y - top, width) end
  end
  gfx.pane()
  if #heroes == 2 then
    shape.rectf(tiny.width / 2 - 2, 0, 4, tiny.height, color.ink)
    shape.rectf(tiny.width / 2 - 1, 0, 2, tiny.height, color.clay)
  end
  if not dialogue.is_open() then return hud.draw_party() end
  if dialogue.topic == world.floor.name then hud.draw_floor_name() end
  dialogue.draw()
end

return view
