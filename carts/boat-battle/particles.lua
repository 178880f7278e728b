-- Spray, smoke and sparks: discs that fly, shrink and run through a list of colours. Only their births are kept, and
-- `draw` works out the rest. Online, a correction plays a dozen ticks in one frame, and those then have nothing to move.
local C = require("colors")
local particles = {}

particles.FOAM = { colors = { C.white, C.white, C.haze, C.spray }, life = 0.9, gravity = 0, floats = true }
particles.SPRAY = { colors = { C.white, C.white, C.spray }, life = 0.7, gravity = 20 }
particles.FIRE = { colors = { C.white, C.yellow, C.orange, C.red, C.slate }, life = 0.55, gravity = -4 }
particles.SMOKE = { colors = { C.slate, C.grey, C.grey, C.silver }, life = 0.9, gravity = -3 }
particles.TRAIL = { colors = { C.yellow, C.white, C.silver }, life = 0.35, gravity = 0 }
particles.SPLINTER = { colors = { C.deck, C.wood }, life = 1, gravity = 20 }
particles.SPARKLE = { colors = { C.white, C.lime, C.green }, life = 0.7, gravity = -5 }

-- A ring with a list for each coming tick, of the births that are over by then. A birth is one particle, or a burst of
-- `count`. None lasts longer than LONGEST times its kind's life.
local RING_TICKS, LONGEST = 96, 1.5
local ring = {}
for slot = 1, RING_TICKS do ring[slot] = {} end

local function slot_in(seconds) return (tiny.frame + math.ceil(seconds / tiny.dt)) % RING_TICKS + 1 end

-- From 0 to 1, and the same whenever it is asked.
local function scatter(number, stride) return number * stride % 1 end

local function life_of(kind, number) return kind.life * (LONGEST - scatter(number, 0.618)) end

function particles.add(kind, x, y, z, radius, vx, vy, vz)
  local birth = {
    kind = kind, at = tiny.t, seed = math.random(1000), radius = radius,
    x = x, y = y, z = z, vx = vx or 0, vy = vy or 0, vz = vz or 0,
  }
  table.insert(ring[slot_in(kind.life * LONGEST)], birth)
  return birth
end

-- The burst travels along with `carrier`, if there is one.
function particles.burst(kind, x, y, z, count, radius, outward, upward, carrier)
  local burst = particles.add(kind, x, y, z, radius, carrier and carrier.vx * 0.9, upward, carrier and carrier.vz * 0.9)
  burst.count, burst.outward = count, outward
end

function particles.update()
  ring[slot_in(0)] = {}
end

local function draw_disc(birth, age, life, radius, vx, vy, vz)
  if age >= life then return end
  local kind, spent = birth.kind, age / life
  local x, z = birth.x + vx * age, birth.z + vz * age
  local y = kind.floats and water3d.height(x, z) or birth.y + (vy - kind.gravity * age / 2) * age
  gfx3d.circlef(x, y, z, radius * (1 - spent * spent), kind.colors[math.floor(spent * #kind.colors) + 1])
end

local function draw_burst(burst, age)
  for number = burst.seed, burst.seed + burst.count - 1 do
    local angle, push = number * 2.4, scatter(number, 0.7549) * burst.outward
    local size, lift = burst.radius * (0.5 + scatter(number, 0.5698) / 2), burst.vy * (0.3 + scatter(number, 0.4142) * 0.7)
    local vx, vz = burst.vx + math.sin(angle) * push, burst.vz + math.cos(angle) * push
    draw_disc(burst, age, life_of(burst.kind, number), size, vx, lift, vz)
  end
end

function particles.draw(time)
  for _, births in ipairs(ring) do
    for _, birth in ipairs(births) do
      local age = math.max(time - birth.at, 0)
      if birth.count then
        draw_burst(birth, age)
      else
        draw_disc(birth, age, life_of(birth.kind, birth.seed), birth.radius, birth.vx, birth.vy, birth.vz)
      end
    end
  end
end

return particles
