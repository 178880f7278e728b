-- Many distinct string keys, made afresh, and set to nil again: a sparse world keyed by "x,y".
local scale = 1
local cells = {}

function _update()
  local found, frame = 0, tiny.frame
  for i = 1, 1500 * scale do
    local x, y = (i * 7 + frame) % (61 * scale), i * 13 % 53
    local key = x .. "," .. y
    if cells[key] then
      found = found + 1
      cells[key] = nil
    else
      cells[key] = i
    end
  end
  local count = 0
  for _ in pairs(cells) do count = count + 1 end
  if frame == 10 then console.log(found, count) end
end
