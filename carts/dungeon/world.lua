-- The state of a run, and the questions that everything in it asks.
--
-- A thing is a table with x and y, where it touches the ground, and a kind. A kind has draw, and may have update,
-- hit and radius (which make it a target), glow (the radius of its light) and behind (pixels by which it is drawn back).
local world = { MOST_WAX = 100, name = "Wick", seed = 0 }

local FEET_WIDTH, FEET_HEIGHT = 9, 7

function world.reset()
  world.heroes, world.things, world.owned = {}, {}, {}
  world.depth, world.gems, world.score, world.ticks, world.freeze = 0, 0, 0, 0, 0
  -- The gifts in data/gifts.csv add to these.
  world.stats = { speed = 1.35, power = 1, sparks = 0, glow = 1, armour = 0, pull = 26 }
end

function world.add(kind, x, y, fields)
  local thing = merge(fields or {}, { kind = kind, x = x, y = y, age = 0, radius = kind.radius })
  table.insert(world.things, thing)
  return thing
end

function world.distance(a, b)
  return math.dst(a.x, a.y, b.x, b.y)
end

function world.angle(from, to)
  return math.atan2(to.y - from.y, to.x - from.x)
end

-- The nearest hero who is still alight, and how far away they are.
function world.nearest_hero(thing)
  local nearest, least = nil, math.huge
  for hero in all(world.heroes) do
    local distance = world.distance(thing, hero)
    if hero.wax > 0 and distance < least then nearest, least = hero, distance end
  end
  return nearest, least
end

-- Moves something along the walls. Returns whether one was in its way.
function world.walk(thing, dx, dy)
  local feet = { x = thing.x - FEET_WIDTH / 2, y = thing.y - FEET_HEIGHT / 2, width = FEET_WIDTH, height = FEET_HEIGHT }
  local hit = map.move(feet, dx, dy)
  thing.x, thing.y = feet.x + FEET_WIDTH / 2, feet.y + FEET_HEIGHT / 2
  return hit.left or hit.right or hit.top or hit.bottom
end

-- Hits every target within reach of a point. Returns whether there was one.
function world.strike(at, reach, damage, angle)
  local struck = false
  for _, thing in rpairs(world.things) do
    if thing.kind.hit and not thing.gone and world.distance(at, thing) < reach + thing.radius then
      thing.kind.hit(thing, damage, angle or world.angle(at, thing))
      struck = true
    end
  end
  return struck
end

function world.update()
  for i, thing in rpairs(world.things) do
    thing.age = thing.age + 1
    if thing.kind.update and not thing.gone then thing.kind.update(thing) end
    if thing.gone then table.remove(world.things, i) end
  end
end

return world
