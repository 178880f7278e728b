-- Boids, with a vector class whose operators make a new table each time.
local seed = 7
local function random(n)
  seed = seed * 16807 % 2147483647
  return seed % n + 1
end

local Vector = {}
Vector.__index = Vector
local function vec(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector.__add(a, b) return vec(a.x + b.x, a.y + b.y) end
function Vector.__sub(a, b) return vec(a.x - b.x, a.y - b.y) end
function Vector.__mul(a, k) return vec(a.x * k, a.y * k) end
function Vector:length() return math.sqrt(self.x * self.x + self.y * self.y) end
function Vector:limit(most) return self:length() > most and self * (most / self:length()) or self end

local boids = {}
for i = 1, 70 do boids[i] = { at = vec(random(256), random(256)), speed = vec(random(5) - 3, random(5) - 3) } end

function _update()
  local sum = 0
  for _, boid in ipairs(boids) do
    local centre, away, heading, near = vec(0, 0), vec(0, 0), vec(0, 0), 0
    for _, other in ipairs(boids) do
      local gap = other.at - boid.at
      if other ~= boid and gap:length() < 60 then
        centre, heading, near = centre + gap, heading + other.speed, near + 1
        if gap:length() < 12 then away = away - gap end
      end
    end
    if near > 0 then
      boid.speed = (boid.speed + centre * (0.01 / near) + heading * (0.05 / near) + away * 0.05):limit(2)
    end
    boid.at = boid.at + boid.speed
    boid.at.x, boid.at.y = boid.at.x % 256, boid.at.y % 256
    sum = sum + boid.at.x
  end
  if tiny.frame == 10 then console.log(math.floor(sum)) end
end
