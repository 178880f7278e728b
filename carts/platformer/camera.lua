-- Chooses the point for cam2d to follow: ahead of the hero, and steady through a jump.
local hero = require("hero")

local LEAD, LEAD_EASE = 44, 0.03
local ABOVE_FEET = 22
local FREE_RISE = 70 -- more than a jump, so that only a bounce lifts the view

local camera = { left = 0, top = 0 }
local focus, lead, floor = {}, 0, 0

function camera.update()
  if hero.state ~= "playing" then return end
  local x, y = hero.feet()
  lead = lead + (hero.facing * LEAD - lead) * LEAD_EASE
  floor = hero.floor and y or math.clamp(y, floor, y + FREE_RISE)
  -- A whole number of pixels from the hero, or the two would round differently and the hero would tremble.
  focus.x, focus.y = x + math.floor(lead + 0.5), floor - ABOVE_FEET
end

function camera.cut()
  lead = LEAD
  camera.update()
  juice.snap(focus)
  cam2d.cut()
end

-- Scrolls what is drawn next.
function camera.follow(alpha)
  camera.left, camera.top = cam2d.follow(juice.smooth(focus, alpha))
end

function camera.hero_on_screen()
  return hero.x + hero.width / 2 - camera.left, hero.y + hero.height / 2 - camera.top
end

return camera
