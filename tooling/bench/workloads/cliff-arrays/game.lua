-- Arrays that are not plain lists: a flood fill with a queue over a 0-based grid, then a backwards and a sparse fill.
local scale = 1
local width, height = 64, 48 * scale

function _update()
  local distance = {}
  for i = 0, width * height - 1 do distance[i] = (i * 31 + tiny.frame) % 11 == 0 and -2 or -1 end
  local queue, head, tail = { 65 }, 1, 1
  distance[65] = 0
  local function visit(cell, steps)
    if distance[cell] == -1 then
      distance[cell] = steps
      tail = tail + 1
      queue[tail] = cell
    end
  end
  while head <= tail do
    local cell = queue[head]
    queue[head] = nil
    head = head + 1
    local steps = distance[cell] + 1
    visit(cell - 1, steps)
    visit(cell + 1, steps)
    visit(cell - width, steps)
    visit(cell + width, steps)
  end
  local backwards, sparse, sum = {}, {}, 0
  for i = 2000 * scale, 1, -1 do backwards[i] = i % 7 end
  for i = 1, 1000 * scale do sparse[i * 97] = i end
  for i = 1, #backwards do sum = sum + backwards[i] + (sparse[i * 194] or 0) end
  if tiny.frame == 10 then console.log(tail, sum) end
end
