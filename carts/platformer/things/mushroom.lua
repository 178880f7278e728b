-- Throws the hero twice as high as a jump.
local hero = require("hero")
local sounds = require("sounds")

local BOUNCE_SPEED = 7.8

local mushroom = { name = "Mushroom" }

function mushroom.touch(it)
  if hero.dy < 0 then return end
  it.bounced_at = tiny.t
  hero.launch(BOUNCE_SPEED, false)
  ctrl.rumble(0.3, 0.1)
  sounds.bounce()
end

function mushroom.draw(it)
  -- The tag plays once in Aseprite, so it ends on its last frame.
  local frame = it.bounced_at and spr.anim("mushroom/bounce", tiny.t - it.bounced_at) or "mushroom/rest"
  spr.draw(frame, it.x - 4, it.y - 8)
end

return mushroom
