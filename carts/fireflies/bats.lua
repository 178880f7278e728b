-- Bats cross the sky, more often as the score grows.
local color = require("colors")

local bats = {}

function bats.begin()
  bats.all = {}
  bats.ticks_to_next = 240
end

-- Sends one now and then, at about the player's height.
function bats.hunt(score, y)
  bats.ticks_to_next = bats.ticks_to_next - 1
  if bats.ticks_to_next > 0 then return end
  bats.ticks_to_next = math.max(70, 240 - score * 16)
  local side = math.random(2) == 1 and 1 or -1
  local speed = math.min(1.5, 0.8 + score * 0.04)
  local height = math.clamp(24, y + math.random(-20, 20), 88)
  table.insert(bats.all, { x = 128 - side * 140, y = height, dx = side * speed, phase = math.random() * 10 })
end

function bats.fly()
  for i = #bats.all, 1, -1 do
    local bat = bats.all[i]
    bat.x, bat.y = bat.x + bat.dx, bat.y + math.sin(tiny.t * 3 + bat.phase) * 0.6
    if math.abs(bat.x - 128) > 145 then table.remove(bats.all, i) end
  end
end

-- A pale rim, so that a black bat shows against the black trees.
local RIM = { pal = { [color.ink] = color.rose } }

function bats.draw()
  for _, bat in ipairs(bats.all) do
    local frame = spr.anim("bat", tiny.t * 1.3 + bat.phase)
    gfx.with(RIM, spr.draw, frame, bat.x - 10, bat.y - 7)
    spr.draw(frame, bat.x - 10, bat.y - 6)
  end
end

return bats
