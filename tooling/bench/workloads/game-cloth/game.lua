-- Verlet cloth: points, sticks between them, and a helper with three results.
local scale = 1
local points, sticks = {}, {}
for y = 0, 20 * scale - 1 do
  for x = 0, 19 do
    local point = { x = x * 5, y = y * 5, old_x = x * 5, old_y = y * 5, pinned = y == 0 and x % 4 == 0 }
    points[#points + 1] = point
    if x > 0 then sticks[#sticks + 1] = { a = point, b = points[#points - 1] } end
    if y > 0 then sticks[#sticks + 1] = { a = point, b = points[#points - 20] } end
  end
end

local function normal(x, y)
  local length = math.sqrt(x * x + y * y)
  if length == 0 then return 0, 0, 0 end
  return x / length, y / length, length
end

function _update()
  for _, p in ipairs(points) do
    if not p.pinned then
      local dx, dy = (p.x - p.old_x) * 0.99 + math.sin(tiny.frame / 20) * 0.05, (p.y - p.old_y) * 0.99 + 0.1
      p.x, p.y, p.old_x, p.old_y = p.x + dx, p.y + dy, p.x, p.y
    end
  end
  for _ = 1, 6 do
    for _, s in ipairs(sticks) do
      local x, y, length = normal(s.b.x - s.a.x, s.b.y - s.a.y)
      local pull = (length - 5) / 2
      if not s.a.pinned then s.a.x, s.a.y = s.a.x + x * pull, s.a.y + y * pull end
      if not s.b.pinned then s.b.x, s.b.y = s.b.x - x * pull, s.b.y - y * pull end
    end
  end
  if tiny.frame == 10 then console.log(math.floor(points[400].y * 100)) end
end
