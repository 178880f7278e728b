-- The dog trots ahead of the walker until she notices something better.
local Body = require("body")
local color = require("colors")
local temptations = require("temptations")

local TROT, RUN = 1.6, 2.2
local NOSE = 10 -- How far from a thing she stops, in pixels.
local STUBBORNNESS = 20 -- How much further than its lure she must be hauled from a thing.
local LEAD, HEEL = 36, 20 -- How far from the walker she likes to be, and how far when called.
local SETTLE_TICKS = 40 -- After this she sits where she is, if her place beside the walker is taken by a tree.
local HEEL_SECONDS = 1.8
local PATIENCE_SECONDS = 7
local FORGET_SECONDS = 4 -- How long she leaves a thing alone, once called off it or tired of trying.

local Dog = setmetatable({}, Body)
Dog.__index = Dog

function Dog.new(x, y)
  local dog = setmetatable(Body.new("dog", "sit", x, y), Dog)
  dog.hop, dog.bubble, dog.detour, dog.restless = 0, 0, 0, 0
  return dog
end

function Dog:call()
  if self.want then self.want.ignored_until = tiny.t + FORGET_SECONDS end
  self.want, self.at_heel, self.restless = nil, true, SETTLE_TICKS
  tiny.run(function()
    tiny.wait(HEEL_SECONDS)
    self.at_heel = false
  end)
end

function Dog:jump()
  tiny.run(function()
    tiny.wait(juice.tween(self, { hop = 7 }, 0.14, juice.powOut2))
    juice.tween(self, { hop = 0 }, 0.14, juice.powIn2)
  end)
end

function Dog:make_up_mind()
  local want = self.want
  local tired_of_trying = want and not self.busy and tiny.t > self.wanted_since + PATIENCE_SECONDS
  if tired_of_trying then want.ignored_until = tiny.t + FORGET_SECONDS end
  if want and not temptations.lures(want, self, STUBBORNNESS) then self.want = nil end
  if self.want or self.at_heel then return end
  self.want = temptations.nearest(self, temptations.lures)
  if not self.want then return end
  self.wanted_since, self.bubble = tiny.t, 0
  juice.tween(self, { bubble = 1 }, 0.25, juice.swingOut)
end

-- Heads for a point, and steps round whatever she bumps into.
function Dog:go(goal, speed)
  local dx, dy = self:toward(goal)
  if self.detour > 0 then
    self.detour = self.detour - 1
    dx, dy = self.detour_x or dx, self.detour_y or dy
  end
  local hit = self:step(dx * speed, dy * speed)
  if self.detour == 0 and (hit.left or hit.right) then
    self.detour, self.detour_x, self.detour_y = 8, nil, dy < 0 and -1 or 1
  elseif self.detour == 0 and (hit.top or hit.bottom) then
    self.detour, self.detour_x, self.detour_y = 8, dx < 0 and -1 or 1, nil
  end
  self:show(speed > TROT and "run" or "trot", self.dx, self.dy)
end

function Dog:stay(pose, looking_at)
  self:step(0, 0)
  self:show(pose, self:toward(looking_at))
end

function Dog:accompany(walker)
  local reach, walking = self.at_heel and HEEL or LEAD, walker:speed() > 0.2
  local goal = { x = walker.x + (self.x < walker.x and -HEEL or HEEL), y = walker.y + 3 }
  if walking then
    local angle = math.atan2(walker.dy, walker.dx) + math.sin(tiny.t * 1.7) * 0.4
    goal = { x = walker.x + math.cos(angle) * reach, y = walker.y + math.sin(angle) * reach }
  end
  self.restless = walking and SETTLE_TICKS or self.restless - 1
  if not walking and (self:distance(goal) < 6 or self.restless < 0 and self:distance(walker) < LEAD) then
    self:stay("sit", walker)
  else
    self:go(goal, math.min(self.at_heel and RUN or TROT, self:distance(goal) / 5))
  end
end

function Dog:update(walker)
  self:make_up_mind()
  local want = self.want
  self.busy = want and not want.moving and self:distance(want) < NOSE * (want.tree and 1.6 or 1)
  if self.busy then
    self:stay(want.kind.pose, want)
  elseif want then
    self:go(want, want.kind.chased and RUN or TROT)
  else
    self:accompany(walker)
  end
end

function Dog:collar()
  return { x = self.x + self.dx * 1.5, y = self.y + 1, z = 10 + self.hop }
end

-- A bubble with what she wants, and a line that grows while she is at it.
function Dog:draw_thought(alpha)
  if not self.want then return end
  local x, y = juice.smooth(self, alpha)
  spr.rdraw("want_" .. self.want.kind.name, x, y - 19, 0, self.bubble, self.bubble, 10, 16)
  shape.rectf(x - 7, y - 24, 14 * self.want.progress * tiny.dt / self.want.kind.seconds, 2, color.pink)
end

return Dog
