-- Plays for whoever has not joined: it finds where the ball will come down, and stands a little behind that.
local ball = require("ball")
local court = require("court")

local HEADER_HEIGHT = court.floor - 22
local FORESIGHT_TICKS = 70

local bot = {}

local function landing(real)
  local ghost = { x = real.x, y = real.y, vx = real.vx, vy = real.vy }
  for ticks = 0, FORESIGHT_TICKS do
    if ghost.y >= HEADER_HEIGHT and ghost.vy > 0 then return ghost.x, ticks end
    ball.fly(ghost)
  end
  return ghost.x, FORESIGHT_TICKS
end

-- Gives how to run, and whether to jump.
function bot.decide(me, b)
  local side = me.team.side
  local x, ticks = landing(b)
  local mine = (x - court.net_x) * side > 0
  -- Its aim wanders, which is how it loses points.
  local behind = 6 + 5.5 * math.sin(tiny.t * 1.9 + me.player * 2)
  local target = mine and x + side * behind or court.net_x + side * 85
  local ahead = (me.x - b.x) * side
  local jump = mine and ticks < 22 and ahead > 2 and ahead < 16 and math.abs(b.vx) < 1.5 and b.y < 118
  return math.clamp(-0.85, (target - me.x) / 6, 0.85), jump or me.vy < 0
end

return bot
