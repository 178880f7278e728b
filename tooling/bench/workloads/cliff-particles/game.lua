-- What a jam game does: tables and closures made and dropped each tick, removal from the middle, varargs, and a sort.
local scale = 1
local particles, timers, spent = {}, {}, 0

local function after(ticks, action, ...)
  local arguments = { ... }
  table.insert(timers, { left = ticks, fire = function() return action(table.unpack(arguments)) end })
end

local function burst(x, y, count)
  for i = 1, count do
    local angle = i / count * 2 * math.pi
    table.insert(particles, { x = x, y = y, dx = math.cos(angle), dy = math.sin(angle), life = 4 + i % 13 })
  end
end

function _update()
  for i = 1, 10 * scale do after(1 + i % 3, burst, i * 17 % 256, (i * 29 + tiny.frame) % 256, 12) end
  for i = #timers, 1, -1 do
    local timer = timers[i]
    timer.left = timer.left - 1
    if timer.left <= 0 then table.remove(timers, i).fire() end
  end
  local alive = {}
  for _, p in ipairs(particles) do
    p.x, p.y, p.life = p.x + p.dx, math.min(p.y + p.dy, 250), p.life - 1
    if p.life > 0 then alive[#alive + 1] = p else spent = spent + 1 end
  end
  particles = alive
  table.sort(particles, function(a, b) return a.y < b.y end)
  if tiny.frame == 10 then console.log(#particles, spent) end
end
