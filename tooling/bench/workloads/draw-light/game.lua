-- A tiled floor in darkness, with twenty lamps of three rings each.
local SIDE = tiny.width
local RINGS = { { 40, 6 }, { 30, 7 }, { 18, 8 } }
local across = SIDE // 8
for i = 0, across * across - 1 do shape.rectf(i % across * 8, i // across * 8, 7, 7, i * 7 % 13 + 3) end
local floor = gfx.to_sheet("floor")

function _draw()
  spr.sheet(floor)
  spr.sdraw()
  local light = gfx.target("light")
  gfx.cls(2)
  gfx.blend("brighter")
  for i = 1, 20 do
    local x, y = (i * 53 + tiny.frame) % 256 * SIDE // 256, i * 37 % 256 * SIDE // 256
    for _, ring in ipairs(RINGS) do shape.circlef(x, y, ring[1] * SIDE // 256, ring[2]) end
  end
  gfx.target()
  gfx.blend("shade")
  spr.sheet(light)
  spr.sdraw()
  gfx.blend()
end
