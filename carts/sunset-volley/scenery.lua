local court = require("court")
local c = court.colors

local HORIZON = 112
local SHORE = 150
local SUN_RADIUS = 30

local scenery = {}

-- The same scatter on every frame, from 0 to 1.
local function scatter(n)
  return math.sin(n * 12.9898) * 43758.5453 % 1
end

local function cloud(x, y, length)
  x = (x + tiny.t * (1 + y / 40)) % (court.width + 120) - 90
  shape.rectf(x + length * 0.25, y - 2, length * 0.4, 2, c.violet)
  shape.rectf(x, y, length, 2, c.violet)
  shape.rectf(x + 6, y + 2, length - 2, 1, c.orange)
end

local function sky()
  local tops = { 0, 22, 44, 64, 82, 98, HORIZON }
  for band = 1, #tops - 1 do
    shape.gradient(0, tops[band], court.width, tops[band + 1] - tops[band], band, band + 1)
  end
  for star = 1, 46 do
    local twinkle = math.sin(tiny.t * 2 + star) > 0.7
    gfx.pset(scatter(star) * court.width, scatter(star + 99) ^ 2 * 48, twinkle and c.cream or c.rose)
  end
  shape.circlef(court.net_x, HORIZON - 10, SUN_RADIUS + 2, c.orange)
  shape.circlef(court.net_x, HORIZON - 10, SUN_RADIUS, c.gold)
  cloud(60, 62, 54)
  cloud(176, 84, 46)
  cloud(300, 72, 64)
  cloud(380, 54, 38)
end

local function island(x, width, height, color)
  for i = 0, width do
    local rise = math.sin(i / width * math.pi) * height * (0.55 + 0.6 * math.abs(math.sin((x + i) / 19)))
    shape.rectf(x + i, HORIZON - math.floor(rise), 1, math.floor(rise), color)
  end
end

local function sea()
  shape.gradient(0, HORIZON, court.width, 14, c.violet, c.plum)
  shape.gradient(0, HORIZON + 14, court.width, SHORE - HORIZON - 14, c.plum, c.dusk)
  for y = HORIZON, SHORE - 2, 2 do
    local near = (y - HORIZON) / (SHORE - HORIZON)
    local half = (28 - near * 14) * (0.75 + 0.25 * math.sin(y * 1.7 + tiny.t * 2))
    local sway = math.sin(y * 0.9 + tiny.t * 1.3) * (2 + near * 6)
    shape.rectf(court.net_x + sway - half, y, half * 2, 1, c.gold - math.floor(near * 4))
    for ripple = 1, 3 do
      local x = (scatter(y * 3 + ripple) * court.width + tiny.t * 3) % court.width
      shape.rectf(x, y + 1, (4 + near * 8) * math.abs(math.sin(tiny.t + ripple + y)), 1, near < 0.4 and c.rose or c.violet)
    end
  end
end

local function beach()
  shape.gradient(0, SHORE, court.width, 8, c.sand_light, c.sand)
  shape.gradient(0, SHORE + 8, court.width, 180 - SHORE - 8, c.sand, c.sand_dark)
  for x = 0, court.width - 1 do
    local wash = math.floor(1.6 + math.sin(x / 23 + tiny.t * 0.9) + math.sin(x / 9 - tiny.t * 0.6) * 0.6)
    shape.rectf(x, SHORE, 1, wash, c.dusk)
    gfx.pset(x, SHORE + wash, c.rose)
  end
end

local function palm(x, lean, height)
  local top_x, top_y = x + lean, SHORE + 8 - height
  for i = 0, height do
    shape.rectf(x + lean * (i / height) ^ 2 - 2, SHORE + 8 - i, 5 - 2 * i / height, 1, c.night)
  end
  for frond = 0, 6 do
    local angle = frond * 0.6 - 0.23 + math.sin(tiny.t + frond) * 0.04
    for i = 0, 27 do
      local leaf_x, leaf_y = top_x + math.cos(angle) * i, top_y - math.sin(angle) * i * 0.8 + i * i / 55
      shape.rectf(leaf_x, leaf_y, 2, 1 + math.sin(i / 27 * math.pi) * (i % 3 == 0 and 5 or 2.5), c.night)
    end
  end
end

function scenery.draw()
  sky()
  island(20, 95, 15, c.violet)
  island(-20, 85, 22, c.plum)
  island(232, 100, 13, c.violet)
  island(270, 70, 18, c.plum)
  sea()
  beach()
  palm(6, 14, 88)
  palm(315, -12, 72)
end

function scenery.draw_net()
  local x, top = court.net_x, court.net_top
  shape.rectf(x - 3, top, 7, court.floor - top + 2, c.night)
  for y = top, court.floor - 1, 4 do
    shape.rectf(x - 2, y, 5, 4, (y - top) % 8 == 0 and c.cream or c.coral)
  end
  shape.rectf(x + 2, top, 1, court.floor - top, c.rose)
  shape.circlef(x, top, 4, c.night)
  shape.circlef(x, top, 3, c.cream)
end

-- A patch of shade on the sand, smaller under something high.
function scenery.shadow(x, y, radius)
  local half = radius * (1 - (court.floor - y) / 260)
  shape.rectf(x - half, court.floor, half * 2, 2, c.sand_dark)
  shape.rectf(x - half * 0.7, court.floor + 2, half * 1.4, 1, c.sand_dark)
end

return scenery
