-- Crumbs, sparks, smoke and floating words. They are drawn after the light, and change nothing.
local color = require("colors")
local ui = require("ui")

local effects = {}
local list = {}

local function add(x, y, life, fields)
  table.insert(list, merge(fields, { x = x, y = y, dx = 0, dy = 0, gravity = 0, age = 0, life = life }))
end

function effects.clear()
  list = {}
end

function effects.burst(x, y, count, ink, speed)
  for _ = 1, count do
    local angle, push = math.random() * 2 * math.pi, (0.3 + math.random()) * (speed or 1.2)
    add(x, y, math.random(14, 28), { dx = math.cos(angle) * push, dy = math.sin(angle) * push - 0.8, gravity = 0.09, ink = ink })
  end
end

-- One spark, drifting up from a flame.
function effects.ember(x, y)
  add(x + math.random(-3, 3), y, math.random(20, 45), { dx = math.random() * 0.4 - 0.2, dy = -0.4, ink = color.amber, small = true })
end

function effects.puff(x, y)
  add(x, y, 20, { animation = "puff" })
end

function effects.ring(x, y, radius)
  add(x, y, 18, { radius = radius })
end

function effects.label(x, y, label, ink)
  add(x, y, 50, { label = label, ink = ink, dy = -0.8 })
end

function effects.update()
  for i, it in rpairs(list) do
    it.x, it.y, it.age = it.x + it.dx, it.y + it.dy, it.age + 1
    it.dx, it.dy = it.dx * 0.96, it.dy * 0.97 + it.gravity
    if it.age >= it.life then table.remove(list, i) end
  end
end

function effects.draw()
  for it in all(list) do
    local progress = it.age / it.life
    if it.animation then
      spr.rdraw(spr.anim(it.animation, it.age * tiny.dt, true), it.x, it.y)
    elseif it.radius then
      local radius = juice.powOut3(4, it.radius, progress)
      shape.circle(it.x, it.y, radius, progress < 0.5 and color.white or color.orange)
      if progress < 0.6 then shape.circle(it.x, it.y, radius - 1, color.yellow) end
    elseif it.label then
      ui.say(it.label, it.x, it.y, { color = it.ink })
    else
      local size = (it.small or progress > 0.6) and 1 or 2
      shape.rectf(it.x, it.y, size, size, it.ink)
    end
  end
end

return effects
