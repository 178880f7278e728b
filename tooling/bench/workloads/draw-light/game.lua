-- A tiled floor in darkness, with twenty lamps of three rings each.
local RINGS = { { 40, 6 }, { 30, 7 }, { 18, 8 } }
for i = 0, 1023 do shape.rectf(i % 32 * 8, i // 32 * 8, 7, 7, i * 7 % 13 + 3) end
local floor = gfx.to_sheet("floor")

function _draw()
  spr.sheet(floor)
  spr.sdraw()
  local light = gfx.target("light")
  gfx.cls(2)
  gfx.blend("brighter")
  for i = 1, 20 do
    for _, ring in ipairs(RINGS) do shape.circlef((i * 53 + tiny.frame) % 256, i * 37 % 256, ring[1], ring[2]) end
  end
  gfx.target()
  gfx.blend("shade")
  spr.sheet(light)
  spr.sdraw()
  gfx.blend()
end
