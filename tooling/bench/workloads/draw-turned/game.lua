-- Eight round sprites of 64 x 64, turning, at between a quarter of the screen's width and all of it.
local SIDE = tiny.width
local art = gfx.target("art", 64, 64)
for y = 0, 63 do
  for x = 0, 63 do
    if (x - 31.5) ^ 2 + (y - 31.5) ^ 2 < 1024 then gfx.pset(x, y, (x // 3 * (y // 2) + x // 16) % 14 + 2) end
  end
end
gfx.target()
spr.sheet(art)

function _draw()
  gfx.cls(2)
  for i = 1, 8 do
    local scale = SIDE / 256 * (1 + (i * 4 + tiny.frame) % 32 / 10)
    spr.rdraw(0, SIDE * (i % 3 + 1) // 4, SIDE * (i % 4 + 1) // 5, i + tiny.frame * 0.05, scale)
  end
end
