-- A picture dissolves in, under three dithered veils that cover the screen.
local PATTERNS = { 0x0001, 0x0401, 0x0505, 0x0525, 0xa5a5, 0xa5a7, 0xafaf, 0xefbf }
local SIDE = tiny.width
for y = 0, SIDE - 1 do
  for x = 0, SIDE - 1 do gfx.pset(x, y, (x // 3 * (y // 2) + x // 16) % 14 + 2) end
end
spr.sheet(gfx.to_sheet("picture"))

function _draw()
  gfx.cls(2)
  gfx.dither(PATTERNS[tiny.frame % 8 + 1])
  spr.sdraw()
  for veil = 1, 3 do
    gfx.dither(PATTERNS[(tiny.frame + veil * 3) % 8 + 1])
    shape.rectf(0, 0, SIDE, SIDE, veil + 2)
  end
  gfx.dither()
end
