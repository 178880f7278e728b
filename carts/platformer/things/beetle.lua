-- Walks to and fro. Harmful from the side, and a springboard from above.
local color = require("colors")
local ground = require("ground")
local hero = require("hero")
local particles = require("particles")
local sounds = require("sounds")

local SPEED = 0.5
local SHELL_HEIGHT = 11
local STOMP_BOUNCE = 5.3
local FLAT_SECONDS = 0.5

local beetle = { name = "Beetle" }

function beetle.init(it)
  it.y, it.height, it.direction = it.y + it.height - SHELL_HEIGHT, SHELL_HEIGHT, -1
end

function beetle.update(it)
  if it.flat then return end
  local hit = map.move(it, it.direction * SPEED, 0, { solid = { ground.EARTH, ground.THORNS } })
  local nose = it.direction > 0 and it.x + it.width or it.x
  if hit.left or hit.right or not map.flag(nose, it.y + it.height) then it.direction = -it.direction end
end

function beetle.touch(it)
  if it.flat then return end
  local from_above = hero.feet_before < it.y + it.height / 2
  if not from_above then return hero.hurt() end
  it.flat = true
  hero.launch(STOMP_BOUNCE, true)
  particles.burst(it.x + it.width / 2, it.y, 10, color.silver)
  cam2d.shake(2)
  sounds.stomp()
  tiny.run(function()
    tiny.wait(FLAT_SECONDS)
    it.gone = true
  end)
end

function beetle.draw(it, alpha)
  local x, y = juice.smooth(it, alpha)
  spr.draw(spr.anim(it.flat and "beetle/flat" or "beetle/walk"), x - 4, y + it.height - 16, it.direction < 0)
end

return beetle
