-- Lines of dialogue, filled in and wrapped to a box by the width of each letter.
local scale = 1
local seed = 7
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local words = { "the", "lantern", "$hero", "walks", "through", "a", "very", "dark", "forest,", "and", "finds", "$item." }
local names = { hero = "Ada", item = "brass key" }
local lines, widths = {}, {}
for i = 1, 40 * scale do
  local line = {}
  for j = 1, 24 do line[j] = words[random(#words)] end
  lines[i] = table.concat(line, " ")
end
for byte = 32, 126 do widths[string.char(byte)] = 3 + byte % 4 end

local function width(text)
  local sum = 0
  for i = 1, #text do sum = sum + widths[text:sub(i, i)] end
  return sum
end

function _update()
  local rows, hash = 0, 0
  for _, line in ipairs(lines) do
    local row = ""
    for word in line:gsub("%$(%a+)", names):gmatch("%S+") do
      if width(row .. " " .. word) > 90 then
        rows, hash, row = rows + 1, (hash * 31 + row:upper():byte(-1) + #row) % 65521, word
      else
        row = row == "" and word or row .. " " .. word
      end
    end
  end
  if tiny.frame == 10 then console.log(rows, hash) end
end
