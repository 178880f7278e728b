-- What the walker and the dog share: feet that slide along obstacles, and a sprite that faces eight ways.
local park = require("park")
local stage = require("stage")

local GRIP = 0.2
local HOLD_TICKS = 6

local Body = {}
Body.__index = Body

-- `sheet` is an Aseprite file with a tag for each pose and direction, such as "walk_ne". West is east, flipped.
function Body.new(sheet, pose, x, y)
  return setmetatable({
    x = x, y = y, width = 1, height = 1, dx = 0, dy = 0,
    sheet = sheet, pose = pose, direction = "s", flip = false, held_until = 0,
  }, Body)
end

-- Eases toward a velocity and moves. Returns the sides that hit something.
function Body:step(dx, dy)
  self.dx, self.dy = juice.linear(self.dx, dx, GRIP), juice.linear(self.dy, dy, GRIP)
  return park.move(self, self.dx, self.dy)
end

function Body:speed()
  return math.dst(0, 0, self.dx, self.dy)
end

function Body:distance(thing)
  return math.dst(self.x, self.y, thing.x, thing.y)
end

-- A vector of length 1 that points at a thing.
function Body:toward(thing)
  local distance = math.max(0.001, self:distance(thing))
  return (thing.x - self.x) / distance, (thing.y - self.y) / distance
end

-- Takes up a pose, facing along a vector. Each look lasts a few ticks, so that a wavering mind does not flicker.
function Body:show(pose, dx, dy)
  if tiny.frame < self.held_until then return end
  local direction, flip = spr.facing(dx, dy, true)
  if not direction then direction, flip = self.direction, self.flip end
  if pose == self.pose and direction == self.direction and flip == self.flip then return end
  self.pose, self.direction, self.flip, self.held_until = pose, direction, flip, tiny.frame + HOLD_TICKS
end

function Body:draw(alpha)
  local x, y = juice.smooth(self, alpha)
  stage.put(spr.anim(self.sheet .. "/" .. self.pose .. "_" .. self.direction), x, y, self.flip, self.hop)
end

return Body
