-- Dots that fly, shrink and vanish.
local color = require("colors")

local DRAG = 0.93

local particles = {}
local live = {}

local function between(low, high)
  return low + math.random() * (high - low)
end

local function add(particle)
  particle.age = 0
  table.insert(live, particle)
end

function particles.clear()
  live = {}
end

function particles.dust(x, y, count)
  for _ = 1, count do
    add({
      x = x + between(-3, 3), y = y - 1, dx = between(-0.9, 0.9), dy = between(-0.4, 0), gravity = -0.01,
      radius = 2.5, ticks = between(12, 22), ink = color.cream,
    })
  end
end

function particles.burst(x, y, count, ink)
  for _ = 1, count do
    local angle, speed = between(0, 2 * math.pi), between(1, 2.6)
    add({
      x = x, y = y, dx = math.cos(angle) * speed, dy = math.sin(angle) * speed - 0.6, gravity = 0.06,
      radius = 2.2, ticks = between(18, 36), ink = ink,
    })
  end
end

function particles.update()
  for i, particle in rpairs(live) do
    particle.dx, particle.dy = particle.dx * DRAG, particle.dy * DRAG + particle.gravity
    particle.x, particle.y = particle.x + particle.dx, particle.y + particle.dy
    particle.age = particle.age + 1
    if particle.age > particle.ticks then table.remove(live, i) end
  end
end

function particles.draw(alpha)
  for _, particle in ipairs(live) do
    local x, y = juice.smooth(particle, alpha)
    shape.circlef(x, y, particle.radius * (1 - particle.age / particle.ticks), particle.ink)
  end
end

return particles
