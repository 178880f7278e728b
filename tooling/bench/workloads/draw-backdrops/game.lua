-- Eight screen-sized layers of hills that scroll at their own speeds.
local LAYERS, SIDE = 8, tiny.width
for layer = 1, LAYERS do
  local horizon = (layer + 1) * SIDE * 3 // 32
  gfx.cls(0)
  for hill = 0, 4 do shape.circlef(hill * SIDE // 4, horizon, SIDE * 5 // 32, layer + 2) end
  shape.rectf(0, horizon, SIDE, SIDE, layer + 2)
  gfx.to_sheet(layer)
end

function _draw()
  gfx.cls(2)
  for layer = 1, LAYERS do
    spr.sheet(layer)
    spr.sdraw(0, 0, tiny.frame * layer, 0, SIDE, SIDE)
  end
end
