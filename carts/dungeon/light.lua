-- Torchlight. Lamps are drawn into a sheet as rings of brightness, and a colour table shades the picture by that sheet.
local c = require("colors")

local light = {}

-- One step into the dark. Yellow, mint and ice are left out, so eyes and gems shine in it.
local DARKER = {
  [c.night] = c.ink, [c.navy] = c.night, [c.slate] = c.navy, [c.stone] = c.slate, [c.mist] = c.stone,
  [c.silver] = c.mist, [c.white] = c.silver, [c.umber] = c.night, [c.bark] = c.umber, [c.clay] = c.bark,
  [c.tan] = c.clay, [c.sand] = c.tan, [c.cream] = c.sand, [c.wine] = c.umber, [c.red] = c.wine,
  [c.orange] = c.red, [c.amber] = c.orange, [c.deep] = c.night, [c.pine] = c.deep, [c.teal] = c.pine,
  [c.grape] = c.night, [c.plum] = c.grape, [c.orchid] = c.plum, [c.pink] = c.orchid, [c.blush] = c.pink,
  [c.blue] = c.navy, [c.sky] = c.blue, [c.moss] = c.pine,
}
-- In the sheet, the palette's first four colours stand for brightness: 1 is three steps darker, and 4 is full light.
local DARK, FULL = 1, 4
local RINGS = { [2] = 1, [3] = 0.8, [4] = 0.58 }
local CHECKERS = 0xA5A5

local shading = gfx.color_table(function(brightness, under)
  for _ = brightness, FULL - 1 do under = DARKER[under] or under end
  return under
end)

function light.lamp(x, y, radius)
  radius = radius * (0.95 + math.perlin(tiny.t * 5, x / 90) / 10)
  for brightness = DARK + 1, FULL do
    local ring = radius * RINGS[brightness]
    gfx.dither(CHECKERS)
    shape.circlef(x, y, ring + 3, brightness)
    gfx.dither()
    shape.circlef(x, y, ring, brightness)
  end
end

-- Darkens what has been drawn, except round the lamps that draw_lamps places.
function light.apply(draw_lamps)
  gfx.with({ target = "light", blend = "brighter" }, function()
    gfx.cls(DARK)
    draw_lamps()
  end)
  gfx.with({ sheet = "light", blend = shading, camera = false }, spr.sdraw)
end

function light.shadow(x, y, radius)
  gfx.with({ blend = shading }, function()
    shape.rectf(x - radius, y, radius * 2, 3, FULL - 1)
    shape.rectf(x - radius + 2, y + 3, radius * 2 - 4, 1, FULL - 1)
  end)
end

return light
