-- What the walker and the dog share: feet that slide along obstacles, and a sprite that faces eight ways.
local park = require("park")
local stage = require("stage")

local GRIP = 0.2

local Body = {}
Body.__index = Body

-- `sheet` is an Aseprite file with a tag for each pose and direction, such as "walk_ne". West is east, flipped.
function Body.new(sheet, pose, x, y)
  local body = { sheet = sheet, pose = pose, x = x, y = y, width = 1, height = 1, dx = 0, dy = 0, direction = "s" }
  return setmetatable(body, Body)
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

function Body:face(dx, dy)
  local direction, flip = spr.facing(dx, dy, true)
  if direction then self.direction, self.flip = direction, flip end
end

function Body:draw(alpha)
  local x, y = juice.smooth(self, alpha)
  stage.put(spr.anim(self.sheet .. "/" .. self.pose .. "_" .. self.direction), x, y, self.flip, self.hop)
end

return Body
