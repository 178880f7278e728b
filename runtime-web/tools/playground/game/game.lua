-- Comet
-- Change a number and watch: the game goes on with your new code.
-- To play, click the game or press Ctrl+Enter.
local SPEED = 1.6
local TURN = 0.07
local SIZE = 7
local TAIL = 40
local COLORS = { 16, 15, 12, 4, 11, 3 }
local SKY, STAR = 2, 3

comet = { x = 128, y = 170, heading = 0 }
star = { x = 180, y = 90 }
trail = {}
score = 0

-- Runs 60 times a second.
function _update()
  if ctrl.pressing(keys.left) then comet.heading = comet.heading - TURN end
  if ctrl.pressing(keys.right) then comet.heading = comet.heading + TURN end
  local heading = comet.heading + math.sin(tiny.t * 5) / 2
  comet.x = (comet.x + math.cos(heading) * SPEED) % tiny.width
  comet.y = (comet.y + math.sin(heading) * SPEED) % tiny.height

  table.insert(trail, 1, { x = comet.x, y = comet.y })
  while #trail > TAIL + score * 8 do table.remove(trail) end

  if math.dst(comet.x, comet.y, star.x, star.y) < SIZE + 8 then
    score = score + 1
    star = { x = math.rnd(24, 232), y = math.rnd(32, 224) }
    sound.sfx(1)
    console.log("stars:", score)
  end
end

function _draw()
  gfx.cls(SKY)
  for i = 1, 60 do
    gfx.pset(i * i * 53 % 251, i * 97 % 256, 8)
  end
  spr.draw(STAR, star.x - 8, star.y - 8 + math.sin(tiny.t * 4) * 2)

  for i, dot in rpairs(trail) do
    local age = i / #trail
    shape.circlef(dot.x, dot.y, SIZE * (1.1 - age), COLORS[math.ceil(age * #COLORS)])
  end

  text.font("mote")
  text.draw("★ " .. score, 8, 4, { color = 15, scale = 2 })
  text.draw("Left and right to steer", 128, 240, { color = 13, align = "center" })
end
