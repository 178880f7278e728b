-- Rain around a point. Each drop's place is a function of time, so there is nothing to update, and every pane can
-- have its own shower. It needs no other file.
local rain = {}

local DROPS, SPREAD, CEILING, FALL, WIND, STREAK = 220, 36, 16, 26, 0.25, 1.1

local function scatter(drop, stride) return drop * drop * stride % 1 end

-- `amount` is from 0 to 1.
function rain.draw(x, z, time, amount, color)
  for drop = 1, DROPS * amount do
    local y = CEILING - (scatter(drop, 0.4142) * CEILING + time * FALL) % CEILING
    -- The pattern is fixed to the world, and repeats, so that the camera moves through it.
    local drop_x = x + (scatter(drop, 0.7549) * SPREAD + y * WIND - x) % SPREAD - SPREAD / 2
    local drop_z = z + (scatter(drop, 0.5698) * SPREAD - z) % SPREAD - SPREAD / 2
    gfx3d.line(drop_x, y, drop_z, drop_x + STREAK * WIND, y + STREAK, drop_z, color)
  end
end

return rain
