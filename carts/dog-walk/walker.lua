-- The player.
local Body = require("body")
local park = require("park")
local particles = require("particles")

local SPEED = 1.3
local SLIP = 8 -- Pixels.
local DUST = { sprite = "dust", speed = 0.5, rise = 0.3, ticks = 18 }

local Walker = setmetatable({}, Body)
Walker.__index = Walker

function Walker.new(x, y)
  local walker = setmetatable(Body.new("walker", "stand", x, y), Walker)
  walker.breath = 1 -- She can whistle when it is full.
  return walker
end

-- The way round a box, along one axis, if its edge is near.
local function way_round(position, start, size)
  if position - start < math.min(SLIP, size / 2) then return -1 end
  return start + size - position <= SLIP and 1 or 0
end

-- Walking straight into a post or a trunk slides her round it.
function Walker:slip(hit, steer_x, steer_y)
  local ahead, beside = hit.top or hit.bottom, hit.left or hit.right
  if ahead and ahead.prop and math.abs(steer_x) < 0.3 then
    park.move(self, way_round(self.x, ahead.x, ahead.width), 0)
  elseif beside and beside.prop and math.abs(steer_y) < 0.3 then
    park.move(self, 0, way_round(self.y, beside.y, beside.height))
  end
end

function Walker:update(steer_x, steer_y, dog, taut)
  self:slip(self:step(steer_x * SPEED, steer_y * SPEED), steer_x, steer_y)
  local dog_x, dog_y = self:toward(dog)
  local steering = steer_x ~= 0 or steer_y ~= 0
  if taut and dog.want and steer_x * dog_x + steer_y * dog_y <= 0 then
    self:show("lean", dog_x, dog_y)
    if tiny.frame % 6 == 0 then particles.burst(self.x, self.y, DUST) end
  elseif steering then
    self:show("walk", steer_x, steer_y)
  else
    self:show(dog.at_heel and "call" or "stand", dog_x, dog_y)
  end
end

function Walker:hand(dog)
  local dx, dy = self:toward(dog)
  return { x = self.x + dx * 4, y = self.y + dy * 2, z = 12 }
end

return Walker
