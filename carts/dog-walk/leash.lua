-- A leash between two things that have an x and a y. It needs no other file.
--
-- `hold` is the rule: it moves the ends back within reach. It corrects positions and adds no force, so unlike a spring
-- it stores no energy and cannot overshoot, however hard the ends pull.
-- `swing` and `draw` are the look: a chain of knots that sags, trails on the ground, and never pulls on the ends.
local KNOTS = 9
local PASSES = 4
local GRAVITY = 0.12
local AIR_DRAG, GROUND_DRAG = 0.9, 0.4

local Leash = {}
Leash.__index = Leash

-- `move(thing, dx, dy)` moves an end, and may stop it at a wall.
function Leash.new(a, b, length, move)
  local knots = {}
  for i = 1, KNOTS do
    local along = (i - 1) / (KNOTS - 1)
    local x, y = juice.linear(a.x, b.x, along), juice.linear(a.y, b.y, along)
    knots[i] = { x = x, y = y, z = 0, last_x = x, last_y = y, last_z = 0 }
  end
  return setmetatable({ a = a, b = b, length = length, move = move, knots = knots, taut = false }, Leash)
end

-- Takes up a share of the excess length by moving one end toward the other. Returns whether there was any.
function Leash:reel(thing, other, share)
  local distance = math.dst(thing.x, thing.y, other.x, other.y)
  if distance <= self.length then return false end
  local part = share * (distance - self.length) / distance
  self.move(thing, (other.x - thing.x) * part, (other.y - thing.y) * part)
  return true
end

-- Call once a tick, after both ends have moved. `give` is how much `a` yields: 0 is a post, and 1 is dragged along.
function Leash:hold(give)
  self.taut = self:reel(self.a, self.b, give)
  if not self.taut then return end
  self:reel(self.b, self.a, 1)
  self:reel(self.a, self.b, 1) -- What is left if `b` is caught behind something.
end

local function fall(knot)
  local x, y, z = knot.x, knot.y, knot.z
  local drag = z > 0 and AIR_DRAG or GROUND_DRAG
  knot.x, knot.y = x + (x - knot.last_x) * drag, y + (y - knot.last_y) * drag
  knot.z = math.max(0, z + (z - knot.last_z) * drag - GRAVITY)
  knot.last_x, knot.last_y, knot.last_z = x, y, z
end

local function keep_near(knot, anchor, reach)
  local dx, dy, dz = anchor.x - knot.x, anchor.y - knot.y, anchor.z - knot.z
  local squared = dx * dx + dy * dy + dz * dz
  if squared <= reach * reach then return end
  local part = 1 - reach / math.sqrt(squared)
  knot.x, knot.y, knot.z = knot.x + dx * part, knot.y + dy * part, knot.z + dz * part
end

-- Call once a tick with the points that it is tied to: each has an x, a y, and a z above the ground.
function Leash:swing(from, to)
  local knots = self.knots
  local first, last = knots[1], knots[KNOTS]
  first.x, first.y, first.z = from.x, from.y, from.z
  last.x, last.y, last.z = to.x, to.y, to.z
  -- As long as the gap between the ties plus some slack, so that it comes straight just as `hold` starts to pull.
  local slack = math.max(0, self.length - math.dst(self.a.x, self.a.y, self.b.x, self.b.y))
  local link = (math.dst(from.x, from.y, to.x, to.y) + slack / 2) / (KNOTS - 1)
  for i = 2, KNOTS - 1 do fall(knots[i]) end
  for _ = 1, PASSES do
    for i = 2, KNOTS - 1 do keep_near(knots[i], knots[i - 1], link) end
    for i = KNOTS - 1, 2, -1 do keep_near(knots[i], knots[i + 1], link) end
  end
end

local function draw_link(x0, y0, x1, y1, color, underside)
  shape.line(x0, y0 + 1, x1, y1 + 1, underside)
  shape.line(x0, y0, x1, y1, color)
  gfx.pset(x0, y0, color) -- A line may leave out its ends.
  gfx.pset(x1, y1, color)
end

-- Queues each link at its own depth, so that the leash passes in front of one thing and behind another.
function Leash:draw(alpha, color, underside)
  local x0, y0, z0 = juice.smooth(self.knots[1], alpha)
  for i = 2, KNOTS do
    local x1, y1, z1 = juice.smooth(self.knots[i], alpha)
    gfx.queue((y0 + y1) / 2, draw_link, x0, y0 - z0, x1, y1 - z1, color, underside)
    x0, y0, z0 = x1, y1, z1
  end
end

return Leash
