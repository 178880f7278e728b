-- A* over a maze, with a binary heap and cells keyed by "x,y".
local scale = 1
local seed = 7
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local width, height = 48, 48 * scale
local walls = {}
for y = 1, height do
  walls[y] = {}
  for x = 1, width do walls[y][x] = random(5) == 1 end
end

local function key(x, y) return x .. "," .. y end

local function push(heap, node)
  table.insert(heap, node)
  local i = #heap
  while i > 1 and heap[math.floor(i / 2)].f > heap[i].f do
    local up = math.floor(i / 2)
    heap[up], heap[i] = heap[i], heap[up]
    i = up
  end
end

local function pop(heap)
  local top, i = heap[1], 1
  heap[1] = heap[#heap]
  table.remove(heap)
  while true do
    local least = i
    for child = i * 2, i * 2 + 1 do
      if heap[child] and heap[child].f < heap[least].f then least = child end
    end
    if least == i then return top end
    heap[least], heap[i] = heap[i], heap[least]
    i = least
  end
end

local steps = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

local function search(from_x, from_y, to_x, to_y)
  local open, cost, closed = { { x = from_x, y = from_y, f = 0 } }, { [key(from_x, from_y)] = 0 }, {}
  while #open > 0 do
    local node = pop(open)
    local here = key(node.x, node.y)
    if node.x == to_x and node.y == to_y then return cost[here] end
    if not closed[here] then
      closed[here] = true
      for _, step in ipairs(steps) do
        local x, y = node.x + step[1], node.y + step[2]
        local there, g = key(x, y), cost[here] + 1
        if walls[y] and walls[y][x] == false and (not cost[there] or g < cost[there]) then
          cost[there] = g
          push(open, { x = x, y = y, f = g + math.abs(to_x - x) + math.abs(to_y - y), parent = node })
        end
      end
    end
  end
  return -1
end

function _update()
  local length = search(2, 2 + tiny.frame % 3, width - 1, height - 1)
  if tiny.frame == 10 then console.log(length) end
end
