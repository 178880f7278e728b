-- A player: a dome of jelly that runs and jumps on its own half of the court.
local court = require("court")
local sounds = require("sounds")
local sparks = require("sparks")
local c = court.colors

local GRAVITY = 0.21
local JUMP = 4.3
local FLASH_TICKS = 6

local blob = { radius = 16, speed = 2.3 }

function blob.new(player)
  local team = court.teams[player]
  local x = court.net_x + team.side * 80
  return {
    player = player, team = team, score = 0, human = false,
    x = x, y = court.floor, last_x = x, last_y = court.floor, vx = 0, vy = 0,
    squash = 0, squash_speed = 0, flash = 0,
  }
end

-- `run` is from -1 to 1. Letting go of `jump` cuts a jump short.
function blob.update(b, run, jump)
  b.last_x, b.last_y = b.x, b.y
  local grounded = b.y >= court.floor
  b.vx = b.vx + (run * blob.speed - b.vx) * 0.35
  if grounded and jump then
    b.vy, b.squash_speed = -JUMP, -0.12
    sounds.jump(b.x)
  elseif not grounded then
    b.vy = b.vy + GRAVITY * ((b.vy < 0 and not jump) and 2 or 1)
  end

  local from_net = (b.x + b.vx - court.net_x) * b.team.side
  from_net = math.clamp(blob.radius + court.net_radius + 1, from_net, court.width / 2 - blob.radius)
  b.x, b.y = court.net_x + from_net * b.team.side, math.min(b.y + b.vy, court.floor)
  if b.y == court.floor and b.vy > 0 then
    sparks.burst(b.x, court.floor, 6, c.sand_light, 1)
    b.vy, b.squash_speed = 0, b.vy * 0.035
  end

  b.squash_speed = (b.squash_speed - b.squash * 0.18) * 0.82
  b.squash = b.squash + b.squash_speed
  b.flash = math.max(b.flash - 1, 0)
end

function blob.bump(b)
  b.squash_speed, b.flash = 0.1, FLASH_TICKS
end

local function dome(x, y, width, height, lean, color)
  for row = 0, height do
    local up = row / (height + 0.6)
    local half = math.floor(width * math.sqrt(1 - up * up) - (row == 0 and 1 or 0))
    shape.rectf(x - half + math.floor(lean * up + 0.5), y - row, half * 2 + 1, 1, color)
  end
end

function blob.draw(b, x, y, ball)
  x, y = math.floor(x + 0.5), math.floor(y)
  local team = b.team
  local squash = b.squash + math.sin(tiny.t * 4 + b.player) * 0.025
  local width, height, lean = blob.radius * (1 + squash * 0.7), (blob.radius + 2) * (1 - squash), -b.vx * 1.2
  dome(x, y + 1, width + 1, height + 2, lean, c.night)
  dome(x, y, width, height, lean, team.dark)
  dome(x - team.side, y - 2, width - 2, height - 2, lean, b.flash > 0 and team.light or team.color)
  shape.rectf(x + team.side * 5 + lean * 0.8 - 1, y - height + 4, 3, 2, team.light)

  local face_x, face_y = x - team.side * 4 + lean * 0.5, y - math.floor(height * 0.55)
  local gaze = vec2.nor(ball.x - x, ball.y - face_y)
  local blinking = (tiny.frame + b.player * 70) % 200 < 6
  for eye_x = face_x - 4, face_x + 4, 8 do
    if blinking then
      shape.rectf(eye_x - 2, face_y + 1, 5, 1, c.night)
    else
      shape.circlef(eye_x, face_y, 3, c.white)
      shape.circlef(eye_x + gaze.x * 1.4 + 0.5, face_y + gaze.y * 1.4 + 0.5, 1, c.night)
    end
  end
  shape.rectf(face_x - 1, face_y + 5, 3, y < court.floor and 3 or 1, c.night)
end

return blob
