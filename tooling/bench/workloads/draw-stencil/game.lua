-- An iris: a picture inside a circle that opens and closes, and one colour outside it.
local SIDE = tiny.width
for y = 0, SIDE - 1 do
  for x = 0, SIDE - 1 do gfx.pset(x, y, (x // 3 * (y // 2) + x // 16) % 14 + 2) end
end
spr.sheet(gfx.to_sheet("picture"))

function _draw()
  gfx.draw_mode(2)
  shape.circlef(SIDE // 2, SIDE // 2, SIDE * (tiny.frame % 10 + 10) // 40, 2)
  gfx.draw_mode(3)
  spr.sdraw()
  gfx.draw_mode(4)
  shape.rectf(0, 0, SIDE, SIDE, 2)
  gfx.draw_mode()
end
