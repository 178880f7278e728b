-- Sprites that are thrown from a point on the ground, fly for a moment and vanish. It needs no other file.
local DRAG = 0.94

local particles = {}
local all = {}

function particles.clear()
  all = {}
end

-- `style` has a `sprite`, and may have a `count`, a `speed` along the ground, a starting `height`, an upward `rise`,
-- a `gravity`, and a life in `ticks`.
function particles.burst(x, y, style)
  for _ = 1, style.count or 1 do
    local angle, speed = math.random() * 2 * math.pi, (style.speed or 0) * (0.5 + math.random() / 2)
    table.insert(all, {
      style = style,
      x = x, y = y, z = style.height or 0,
      dx = math.cos(angle) * speed, dy = math.sin(angle) * speed / 2,
      dz = (style.rise or 0) * (0.7 + math.random() * 0.6),
      ticks = (style.ticks or 30) * (0.7 + math.random() * 0.6),
    })
  end
end

function particles.update()
  for i = #all, 1, -1 do
    local it = all[i]
    it.x, it.y, it.z = it.x + it.dx, it.y + it.dy, math.max(0, it.z + it.dz)
    it.dx, it.dy, it.dz = it.dx * DRAG, it.dy * DRAG, it.dz * DRAG - (it.style.gravity or 0)
    it.ticks = it.ticks - 1
    if it.ticks <= 0 then table.remove(all, i) end
  end
end

function particles.draw(alpha)
  for _, it in ipairs(all) do
    local x, y, z = juice.smooth(it, alpha)
    gfx.queue(y, spr.rdraw, it.style.sprite, x, y - z, 0, math.min(1, it.ticks / 8))
  end
end

return particles
