-- A cave that is generated inside a coroutine, by small functions that never yield.
local seed = 7
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local size = 40

local function at(grid, x, y)
  if x < 1 or y < 1 or x > size or y > size then return 1 end
  return grid[y][x]
end

local function around(grid, x, y)
  local walls = 0
  for dy = -1, 1 do
    for dx = -1, 1 do walls = walls + at(grid, x + dx, y + dy) end
  end
  return walls
end

local next_cave = coroutine.wrap(function()
  while true do
    local grid, walls = {}, 0
    for y = 1, size do
      grid[y] = {}
      for x = 1, size do grid[y][x] = random(2) - 1 end
    end
    for y = 1, size do
      for x = 1, size do
        grid[y][x] = around(grid, x, y) > 4 and 1 or 0
        walls = walls + grid[y][x]
      end
    end
    coroutine.yield(walls)
  end
end)

function _update()
  local walls = next_cave()
  if tiny.frame == 10 then console.log(walls) end
end
