-- Stands sprites on the ground, in order of depth.
-- Every picture has its feet in the middle, FOOT pixels from the bottom.
local FOOT = 8

local stage = {}

function stage.put(sprite, x, y, flip, lift)
  local width, height = spr.size(sprite)
  spr.queue(y, sprite, x - width / 2, y - height + FOOT - (lift or 0), flip)
end

-- Draws at once, centred on a point.
function stage.stamp(sprite, x, y)
  local width, height = spr.size(sprite)
  spr.draw(sprite, x - width / 2, y - height / 2)
end

return stage
