-- A screen full of text: 42 lines of 64 characters, scrolling.
local words = string.rep("Pack my box with five dozen liquor jugs, 1234567890 times! ", 3)
local lines = {}
for i = 1, 59 do lines[i] = words:sub(i, i + 63) end

function _draw()
  gfx.cls(1)
  for row = 0, 41 do print(lines[(row + tiny.frame) % 59 + 1], 0, row * 6, row % 15 + 2) end
end
