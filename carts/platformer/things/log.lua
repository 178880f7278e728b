-- A moving platform. It swings between where it was placed and its `to` point.
local ground = require("ground")
local hero = require("hero")

local ROUND_TRIP_TICKS = 240

local log = { name = "Log" }

function log.init(it)
  it.one_way, it.age = true, 0
  it.from, it.to = { x = it.x, y = it.y }, map.from(it.fields.to)
end

-- Whether the hero stands on the log, or is so close above that the log rises into its feet.
local function carries_hero(it, new_y)
  local feet = hero.y + hero.height
  local is_over = hero.x + hero.width > it.x and hero.x < it.x + it.width
  return hero.state == "playing" and (hero.floor == it or is_over and feet <= it.y and feet > new_y)
end

function log.update(it)
  it.age = it.age + 1
  local progress = (1 - math.cos(it.age / ROUND_TRIP_TICKS * 2 * math.pi)) / 2
  -- Whole pixels, so that a rider does not shimmer against it.
  local x = math.floor(juice.linear(it.from.x, it.to.x, progress) + 0.5)
  local y = math.floor(juice.linear(it.from.y, it.to.y, progress) + 0.5)
  if carries_hero(it, y) then map.move(hero, x - it.x, y - hero.height - hero.y, { solid = ground.EARTH }) end
  it.x, it.y = x, y
end

function log.draw(it, alpha)
  spr.draw("log", juice.smooth(it, alpha))
end

return log
