-- A screen-sized picture whose colours are all swapped for others, differently in each frame.
local SIDE = tiny.width
for y = 0, SIDE - 1 do
  for x = 0, SIDE - 1 do gfx.pset(x, y, (x // 3 * (y // 2) + x // 16) % 14 + 2) end
end
spr.sheet(gfx.to_sheet("picture"))

function _draw()
  for color = 2, 15 do gfx.pal(color, (color + tiny.frame) % 14 + 2) end
  spr.sdraw()
  gfx.pal()
end
