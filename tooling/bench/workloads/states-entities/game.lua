-- A thousand things that all move, steer and bounce in every tick. `GRID` is the side of a level that never changes.
local Thing = {}
Thing.__index = Thing

function Thing:steer(target)
  local dx, dy = target.x - self.x, target.y - self.y
  local distance = math.sqrt(dx * dx + dy * dy) + 1
  self.vx = self.vx * 0.99 + dx / distance * 0.05 + math.sin(self.age * 0.1) * 0.02
  self.vy = self.vy * 0.99 + dy / distance * 0.05
end

function Thing:move()
  self.x, self.y, self.age = self.x + self.vx, self.y + self.vy, self.age + 1
  if self.x < 0 or self.x > 256 then self.vx = -self.vx end
  if self.y < 0 or self.y > 256 then self.vy = -self.vy end
end

local function new_thing()
  local thing = { x = math.rnd(256), y = math.rnd(256), vx = 0, vy = 0, age = math.rnd(600), color = 2 + math.rnd(8) }
  return setmetatable(thing, Thing)
end

local things = {}
for i = 1, 1000 do things[i] = new_thing() end

level = {}
for y = 1, GRID or 0 do
  level[y] = {}
  for x = 1, GRID do level[y][x] = { solid = (x + y) % 7 == 0, tile = x * y % 16 } end
end

function _update()
  for i, thing in ipairs(things) do
    thing:steer(things[i % #things + 1])
    thing:move()
    if thing.age > 600 then things[i] = new_thing() end
  end
end

function _draw()
  gfx.cls()
  for _, thing in ipairs(things) do shape.rectf(thing.x, thing.y, 4, 4, thing.color) end
end
