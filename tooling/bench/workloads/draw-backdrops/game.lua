-- Eight screen-sized layers of hills that scroll at their own speeds.
local LAYERS = 8
for layer = 1, LAYERS do
  gfx.cls(0)
  for hill = 0, 4 do shape.circlef(hill * 64, layer * 24 + 24, 40, layer + 2) end
  shape.rectf(0, layer * 24 + 24, 256, 256, layer + 2)
  gfx.to_sheet(layer)
end

function _draw()
  gfx.cls(2)
  for layer = 1, LAYERS do
    spr.sheet(layer)
    spr.sdraw(0, 0, tiny.frame * layer, 0, 256, 256)
  end
end
