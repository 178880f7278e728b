-- One loop over twelve kinds of object, each with fields of its own, some of which come and go.
local scale = 1
local Base = { speed = 1 }
Base.__index = Base
function Base:move() self.x, self.y = (self.x + self.speed) % 256, (self.y + 0.5) % 256 end

local kinds = {}
for k = 1, 12 do
  local kind = setmetatable({}, Base)
  kind.__index = kind
  local own = "trait" .. k
  function kind.new(i)
    local self = setmetatable({}, kind)
    self[own] = k
    self.x, self.y = i % 256, i % 97
    return self
  end
  function kind:update()
    self:move()
    if self.stunned then self.stunned = nil elseif self.x < self[own] then self.stunned = true end
  end
  kinds[k] = kind
end

local things = {}
for i = 1, 3000 * scale do things[i] = kinds[i % 12 + 1].new(i) end

function _update()
  local sum = 0
  for _, thing in ipairs(things) do
    thing:update()
    if not thing.stunned then sum = sum + thing.x end
  end
  if tiny.frame == 10 then console.log(sum) end
end
