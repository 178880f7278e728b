-- Grass, paths and water. A tile lies where four cells meet, and is chosen by which of the four are path or water,
-- so a row of ground.png makes any shape. Keep a cell of grass between a path and water.
local color = require("colors")
local plan = require("plan")

local CELL = 16
local TILES_A_ROW = 16
local TUFTS = 800
local SURFACES = {
  { letters = "[:GS]", first_tile = TILES_A_ROW },
  { letters = "[~d]", first_tile = TILES_A_ROW * 2 },
}

local ground = { CELL = CELL, width = #plan[1] * CELL, height = #plan * CELL }

local tiles = {}
for row = 0, #plan do tiles[row] = {} end

-- Each cell sets one bit in each of the four tiles at its corners.
local function pave(column, row, first_tile)
  for corner = 0, 3 do
    local line, at = tiles[row - corner // 2], column - corner % 2
    line[at] = (line[at] or first_tile) | (1 << corner)
  end
end

for _, surface in ipairs(SURFACES) do
  for row, line in ipairs(plan) do
    for column in line:gmatch("()" .. surface.letters) do pave(column, row, surface.first_tile) end
  end
end

local rng = math.rng(5) -- A stream of its own, so that the daisies are in the same place on every walk.
for _ = 1, TUFTS do
  local line, at = tiles[rng.random(0, #plan)], rng.random(0, #plan[1])
  line[at] = line[at] or rng.random(0, TILES_A_ROW - 1)
end

function ground.draw(left, top)
  gfx.cls(color.grass)
  for row = math.max(0, math.floor(top / CELL)), math.min(#plan, math.ceil((top + tiny.height) / CELL)) do
    for column = math.floor(left / CELL), math.ceil((left + tiny.width) / CELL) do
      local tile = tiles[row][column]
      if tile then spr.draw(tile, (column - 0.5) * CELL, (row - 0.5) * CELL) end
    end
  end
end

return ground
