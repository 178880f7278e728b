-- A recursive flood fill, 4,096 calls deep: more than JavaScript's stack holds.
local size, grid = 64, {}
for y = 1, size do grid[y] = {} end

local function fill(x, y, color)
  if x < 1 or y < 1 or x > size or y > size or grid[y][x] == color then return 0 end
  grid[y][x] = color
  return 1 + fill(x + 1, y, color) + fill(x - 1, y, color) + fill(x, y + 1, color) + fill(x, y - 1, color)
end

function _update()
  local filled = fill(1, 1, tiny.frame)
  if tiny.frame == 10 then console.log(filled) end
end
