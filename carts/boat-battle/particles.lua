-- Spray, smoke and sparks: discs that fly, shrink and run through a list of colours.
local C = require("colors")
local particles = {}

particles.FOAM = { colors = { C.white, C.white, C.haze, C.spray }, life = 0.9, gravity = 0, floats = true }
particles.SPRAY = { colors = { C.white, C.white, C.spray }, life = 0.7, gravity = 20 }
particles.FIRE = { colors = { C.white, C.yellow, C.orange, C.red, C.slate }, life = 0.55, gravity = -4 }
particles.SMOKE = { colors = { C.slate, C.grey, C.grey, C.silver }, life = 0.9, gravity = -3 }
particles.TRAIL = { colors = { C.yellow, C.white, C.silver }, life = 0.35, gravity = 0 }
particles.SPLINTER = { colors = { C.deck, C.wood }, life = 1, gravity = 20 }
particles.SPARKLE = { colors = { C.white, C.lime, C.green }, life = 0.7, gravity = -5 }

local live = {}

function particles.add(kind, x, y, z, radius, vx, vy, vz)
  live[#live + 1] = {
    kind = kind, age = 0, life = kind.life * (0.5 + math.random()), radius = radius,
    x = x, y = y, z = z, vx = vx or 0, vy = vy or 0, vz = vz or 0,
  }
end

-- The burst travels along with `carrier`, if there is one.
function particles.burst(kind, x, y, z, count, radius, outward, upward, carrier)
  local vx, vz = carrier and carrier.vx * 0.9 or 0, carrier and carrier.vz * 0.9 or 0
  for _ = 1, count do
    local angle, push = math.random() * 2 * math.pi, math.random() * outward
    local size, lift = radius * (0.5 + math.random() / 2), upward * (0.3 + math.random() * 0.7)
    particles.add(kind, x, y, z, size, vx + math.sin(angle) * push, lift, vz + math.cos(angle) * push)
  end
end

function particles.update()
  local dt = tiny.dt
  for i = #live, 1, -1 do
    local p = live[i]
    p.age, p.vy = p.age + dt, p.vy - p.kind.gravity * dt
    p.x, p.z = p.x + p.vx * dt, p.z + p.vz * dt
    p.y = p.kind.floats and water3d.height(p.x, p.z) or p.y + p.vy * dt
    if p.age >= p.life then
      live[i] = live[#live]
      live[#live] = nil
    end
  end
end

function particles.draw(alpha)
  local back = (1 - alpha) * tiny.dt
  for _, p in ipairs(live) do
    local colors, spent = p.kind.colors, p.age / p.life
    local color = colors[math.floor(spent * #colors) + 1]
    gfx3d.circlef(p.x - p.vx * back, p.y - p.vy * back, p.z - p.vz * back, p.radius * (1 - spent * spent), color)
  end
end

return particles
