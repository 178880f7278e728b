-- The sky and the far scenery, which scroll more slowly the farther they are.
local color = require("colors")

local LAYERS = {
  { sprite = "clouds", y = 8, speed = 0.05, wind = 3 },
  { sprite = "mountains", y = 50, speed = 0.1, wind = 0 },
  { sprite = "hills", y = 76, speed = 0.2, wind = 0 },
  { sprite = "forest", y = 98, speed = 0.4, wind = 0 },
}
local CLIMB_SPEED = 0.4 -- of a layer's speed, when the view rises

-- Other colours for the end of the palette: four of sky, stars, sun, two each of clouds, mountains, hills and
-- forest, then water. By day the stars have the colour of the sky.
local SKIES = {
  Day = {},
  Dusk = {
    "#6a4c9c", "#b8609c", "#f08a84", "#ffc48c", "#6a4c9c", "#fff2c0", "#ffe0c0", "#f0a0a0",
    "#d890a0", "#b0749c", "#a06490", "#885488", "#6c4678", "#54386a", "#5c4a9c",
  },
  Night = {
    "#12123a", "#1c2250", "#283468", "#3a4c84", "#fff6dc", "#f0f4ff", "#7c8cbc", "#56649c",
    "#46568e", "#36447c", "#2c4470", "#243862", "#1e3454", "#162644", "#1c2c6c",
  },
}

local backdrop = {}

function backdrop.set_sky(name)
  gfx.palette()
  for i, shade in ipairs(SKIES[name]) do gfx.palette(color.sky + i - 1, shade) end
end

function backdrop.repeat_across(sprite, scroll, y)
  local width = spr.size(sprite)
  for x = -(math.floor(scroll) % width), tiny.width, width do spr.draw(sprite, x, y) end
end

-- `climb` is how far the view is above the bottom of the level.
function backdrop.draw(scroll, climb)
  spr.draw("sky", 0, 0)
  for _, layer in ipairs(LAYERS) do
    local y = layer.y + climb * layer.speed * CLIMB_SPEED
    backdrop.repeat_across(layer.sprite, scroll * layer.speed + tiny.t * layer.wind, y)
  end
end

return backdrop
