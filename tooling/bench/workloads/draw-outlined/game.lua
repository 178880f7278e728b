-- A screen full of outlined text in the font "mote", scrolling.
local SIDE = tiny.width
local words = string.rep("Pack my box with five dozen liquor jugs, 1234567890 times! ", 5)
local lines, style = {}, { outline = 1 }
for i = 1, 59 do lines[i] = words:sub(i, i + SIDE // 6 - 1) end
text.font("mote")

function _draw()
  gfx.cls(2)
  for row = 0, SIDE // 12 - 1 do
    style.color = row % 14 + 3
    text.draw(lines[(row + tiny.frame) % 59 + 1], 1, row * 12, style)
  end
end
