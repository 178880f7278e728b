local blob = require("blob")
local court = require("court")
local c = court.colors

local GRAVITY = 0.085
local SLOWEST_RETURN = 3.3
local FASTEST = 5.2
local TRAIL_LENGTH = 9
-- Short steps, so that a fast ball cannot pass through the net.
local STEPS = 3

local ball = { radius = 5 }

function ball.new(x)
  return { x = x, y = 70, last_x = x, last_y = 70, vx = 0, vy = 0, spin = 0, trail = {} }
end

-- Pushes the ball out of a circle that moves at (vx, vy). Gives whether it bounced.
local function bounce(b, x, y, radius, vx, vy, spring)
  local reach = radius + ball.radius
  if math.dst(b.x, b.y, x, y) >= reach then return false end
  local normal = vec2.nor(b.x - x, b.y - y)
  b.x, b.y = x + normal.x * reach, y + normal.y * reach
  local closing = vec2.dot(b.vx - vx, b.vy - vy, normal)
  if closing >= 0 then return false end
  b.vx, b.vy = b.vx - normal.x * closing * (1 + spring), b.vy - normal.y * closing * (1 + spring)
  return true
end

-- Flies for one tick, off the walls and the net. Gives whether it bounced.
function ball.fly(b)
  local bounced = false
  b.vy = b.vy + GRAVITY
  for _ = 1, STEPS do
    b.x, b.y = b.x + b.vx / STEPS, b.y + b.vy / STEPS
    if b.x < ball.radius and b.vx < 0 or b.x > court.width - ball.radius and b.vx > 0 then
      b.vx, bounced = -b.vx * 0.9, true
    end
    bounced = bounce(b, court.net_x, math.max(b.y, court.net_top), court.net_radius, 0, 0, 0.75) or bounced
  end
  return bounced
end

function ball.remember(b)
  b.last_x, b.last_y = b.x, b.y
  b.spin = b.spin + b.vx * 0.07
  table.insert(b.trail, 1, { x = b.x, y = b.y })
  b.trail[TRAIL_LENGTH + 1] = nil
end

-- Gives whether the player hit it.
function ball.meet(b, player)
  if b.y > player.y + ball.radius then return false end
  if not bounce(b, player.x, player.y, blob.radius, player.vx * 0.6, player.vy * 0.6, 0.8) then return false end
  local speed = vec2.mag(b.vx, b.vy)
  local scale = math.clamp(SLOWEST_RETURN, speed, FASTEST) / math.max(speed, 0.01)
  b.vx, b.vy, b.team = b.vx * scale, b.vy * scale, player.team
  return true
end

function ball.is_down(b)
  return b.y >= court.floor - ball.radius
end

function ball.draw(b, x, y)
  for age = #b.trail, 2, -1 do
    local spot = b.trail[age]
    gfx.dither(age > 4 and 0x5a5a or 0xffff)
    shape.circlef(spot.x, spot.y, 4.6 - age * 0.4, b.team and b.team.color or c.orange)
  end
  gfx.dither()
  if y < -ball.radius then shape.trianglef(x, 2, x - 4, 7, x + 4, 7, c.cream) end
  shape.circlef(x, y, ball.radius + 1, c.night)
  shape.circlef(x, y, ball.radius, c.cream)
  shape.circlef(x - 1, y - 1, ball.radius - 2, c.white)
  for panel = 0, 2 do
    local angle = b.spin + panel * math.pi * 2 / 3
    shape.circlef(x + math.cos(angle) * 3 + 0.5, y + math.sin(angle) * 3 + 0.5, 1, c.coral)
  end
end

return ball
