local color = require("colors")
local particles = require("particles")
local race = require("race")
local sounds = require("sounds")

local acorn = { name = "Acorn" }

function acorn.touch(it)
  it.gone = true
  race.take_acorn()
  particles.burst(it.x + it.width / 2, it.y + it.height / 2, 8, color.yellow)
  sounds.acorn()
end

function acorn.draw(it)
  -- Each is a little behind its neighbour, so that a row ripples.
  local time = tiny.t + it.cx * 0.1
  spr.draw(spr.anim("acorn/spin", time), it.x, it.y - 1 + math.sin(time * 4) * 1.5)
end

return acorn
