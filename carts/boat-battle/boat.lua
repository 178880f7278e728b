-- One boat: how it handles, and how it looks.
local C = require("colors")
local buoyancy = require("buoyancy")
local models = require("models")
local particles = require("particles")
local whirlpool = require("whirlpool")
local world = require("world")
local Boat = { RADIUS = 1.6, HEALTH = 4, DASH_EVERY = 3, SAFE_SECONDS = 2 }

Boat.TEAMS = {
  { name = "Red", color = C.red }, { name = "Blue", color = C.blue },
  { name = "Yellow", color = C.yellow }, { name = "Green", color = C.green },
  { name = "Purple", color = C.purple }, { name = "Orange", color = C.orange },
  { name = "Silver", color = C.silver }, { name = "Pink", color = C.pink },
}
local CRUISE, THROTTLE, DASH, DASH_LASTS, TURN, GRIP = 9, 5, 25, 0.7, 1.9, 0.04

function Boat.new(number, human)
  local team = Boat.TEAMS[number]
  local boat = { number = number, human = human, name = team.name, color = team.color, score = 0 }
  Boat.launch(boat)
  return boat
end

-- Puts it at its own side of the arena, as good as new.
function Boat.launch(boat)
  local angle, out = boat.number * math.pi / 2 + 0.2, 48
  if boat.number > 4 then angle, out = angle + 0.95, 55 end
  boat.x, boat.y, boat.z = math.sin(angle) * out, 0, math.cos(angle) * out
  boat.yaw, boat.pitch, boat.roll, boat.rise = angle + math.pi + 0.3, 0, 0, 0
  boat.vx, boat.vz, boat.turn, boat.aim = 0, 0, 0, 0
  boat.health, boat.reload, boat.dash, boat.flash, boat.safe = Boat.HEALTH, 0, 0, 0, Boat.SAFE_SECONDS
  boat.sinking, boat.launched_at, boat.jolt, boat.jolted_at = nil, tiny.frame, 0, 0
  juice.snap(boat)
end

function Boat.is_dashing(boat) return boat.dash > Boat.DASH_EVERY - DASH_LASTS end

local function leave_wake(boat, sin, cos, speed)
  if speed < 3 or (tiny.frame + boat.number) % 2 == 0 then return end
  for side = -1, 1, 2 do
    local x, z = boat.x - sin * 1.5 + cos * side * 0.8, boat.z - cos * 1.5 - sin * side * 0.8
    local spread = side * (1 + math.random())
    particles.add(particles.FOAM, x, boat.y, z, 0.12 + math.random() * speed / 55, cos * spread, 0, -sin * spread)
    if speed > 12 then
      local out = side * (2 + math.random() * 2)
      local vx, vz = boat.vx * 0.6 + cos * out, boat.vz * 0.6 - sin * out
      particles.add(particles.SPRAY, x + sin * 2.8, boat.y + 0.2, z + cos * 2.8, 0.14, vx, 4, vz)
    end
  end
end

-- `steer` is 1 for right, and `throttle` is from -1 to 1 around cruising speed.
function Boat.sail(boat, steer, throttle)
  local dt = tiny.dt
  boat.turn = boat.turn + (steer - boat.turn) * 0.15
  boat.yaw = boat.yaw - boat.turn * TURN * dt
  local sin, cos = math.sin(boat.yaw), math.cos(boat.yaw)
  local wanted = Boat.is_dashing(boat) and DASH or CRUISE + throttle * (throttle > 0 and THROTTLE or CRUISE)
  boat.vx, boat.vz = boat.vx + (sin * wanted - boat.vx) * GRIP, boat.vz + (cos * wanted - boat.vz) * GRIP
  local flow_x, flow_z = whirlpool.current(world.pool, boat.x, boat.z)
  boat.x, boat.z = boat.x + (boat.vx + flow_x) * dt, boat.z + (boat.vz + flow_z) * dt

  local speed = boat.vx * sin + boat.vz * cos
  buoyancy.float(boat, speed * 0.009, boat.turn * speed * 0.022)
  leave_wake(boat, sin, cos, speed)
  if boat.health <= 2 and tiny.frame % (boat.health * 3) == 0 then
    local kind, drift = boat.health == 1 and particles.FIRE or particles.SMOKE, 0.8 + math.random()
    local vx, vz = boat.vx * 0.8 + cos * drift, boat.vz * 0.8 - sin * drift
    particles.add(kind, boat.x - sin, boat.y + 1.2, boat.z - cos, 0.28, vx, 1, vz)
  end
end

function Boat.founder(boat)
  boat.sinking = boat.sinking + tiny.dt
  boat.y, boat.pitch, boat.roll = boat.y - boat.sinking * 0.02, boat.pitch - 0.011, boat.roll + 0.006
  if tiny.frame % 4 == 0 then particles.burst(particles.SMOKE, boat.x, 0.5, boat.z, 1, 0.8, 2, 3) end
end

local function draw_rigging(boat, time)
  gfx3d.draw(models.mast, 0, 2.2, -0.1)
  gfx3d.draw(models.sail, 0, 1.9, -0.1, boat.turn * 0.4 + math.sin(time * 2) * 0.08)
  gfx3d.draw(models.figurehead, 0, 1.15, 2.35)
end

function Boat.draw(boat, alpha, time)
  gfx.pal(C.red, boat.flash > 0 and C.white or boat.color)
  gfx3d.push(juice.smooth(boat, alpha))
  gfx3d.draw(boat.galleon and models.golden_hull or models.hull)
  if boat.galleon then draw_rigging(boat, time) end
  gfx3d.draw(models.cabin, 0, 0.95, -0.75)
  gfx3d.draw(models.windows, 0, 1.33, -0.75)
  gfx3d.draw(models.roof, 0, 1.52, -0.75)
  gfx3d.line(0, 1.5, -1, 0, 2.6, -1, C.navy)
  gfx3d.draw(models.flag, 0, 2.15, -1, 0.6 + math.sin(time * 11) * 0.3 + boat.turn * 0.5)
  gfx3d.push(0, 1.05, 0.7, boat.aim)
  gfx3d.draw(models.turret)
  gfx3d.draw(models.barrel, 0, 0.25, 0.7 - boat.reload * boat.reload * 0.5, 0, 1.25)
  gfx3d.pop()
  gfx3d.pop()
  gfx.pal()
end

return Boat
