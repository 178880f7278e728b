-- Steers a boat: toward a crate when hurt, otherwise after the nearest rival, and always clear of land.
local world = require("world")
local bot = {}

local LOOK_AHEAD, CIRCLE_AT, EAGERNESS = 9, 16, 0.012

-- The shortest turn from one heading to another; positive is to the left.
function bot.turn_between(from, to) return (to - from + math.pi) % (2 * math.pi) - math.pi end

-- The nearest of `things` that is afloat and is not the boat itself, and its distance.
function bot.nearest(boat, things)
  local best, least = nil, math.huge
  for _, thing in ipairs(things) do
    local distance = math.sqrt((thing.x - boat.x) ^ 2 + (thing.z - boat.z) ^ 2)
    if thing ~= boat and not thing.sinking and distance < least then best, least = thing, distance end
  end
  return best, least
end

local function push_from(place, radius, x, z)
  local dx, dz = x - place.x, z - place.z
  local distance = math.sqrt(dx * dx + dz * dz) + 0.01
  local push = math.max(radius + 6 - distance, 0) / distance / 2
  return dx * push, dz * push
end

-- Returns steer, throttle, fire and dash.
function bot.decide(boat, battle)
  local crate = boat.health <= 2 and bot.nearest(boat, battle.crates)
  local rival, distance = bot.nearest(boat, battle.boats)
  local goal = crate or rival or world.pool
  local heading = math.atan2(goal.x - boat.x, goal.z - boat.z)
  if not crate and distance < CIRCLE_AT then heading = heading + (boat.number % 2 - 0.5) * 2.2 end

  local ahead_x, ahead_z = boat.x + math.sin(boat.yaw) * LOOK_AHEAD, boat.z + math.cos(boat.yaw) * LOOK_AHEAD
  local way_x, way_z = push_from(world.pool, world.pool.radius * 0.65, ahead_x, ahead_z)
  for _, island in ipairs(world.islands) do
    local x, z = push_from(island, island.radius, ahead_x, ahead_z)
    way_x, way_z = way_x + x, way_z + z
  end
  local turn = bot.turn_between(boat.yaw, math.atan2(way_x + math.sin(heading), way_z + math.cos(heading)))
  local fire = boat.target ~= nil and math.random() < EAGERNESS
  return math.clamp(-1, -turn * 2, 1), 0.4, fire, distance > 40 and math.abs(turn) < 0.2
end

return bot
