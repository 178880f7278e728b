-- The arena: its sky, sea, weather, islands and buoys.
local C = require("colors")
local models = require("models")
local rain = require("rain")
local whirlpool = require("whirlpool")
local world = { RADIUS = 62, storm = 0 }

local BUOYS, SURF_STEPS, SQUALL_EVERY, SQUALL_LASTS = 28, 24, 60, 18
local SEA = {
  C.abyss, C.deep, C.deep, C.deep, C.sea, C.sea, C.sea, C.sea, C.sea,
  C.shallow, C.shallow, C.shallow, C.spray, C.white,
}
local SWIRL = { C.white, C.sea, C.shallow, C.sea }
-- What a squall shows in place of each colour of the sky and the sea.
local STORM = {
  [C.sky] = { 0x62b4f0, 0x4d5878 }, [C.pale_sky] = { 0x9bd4f5, 0x6d7b96 }, [C.haze] = { 0xcdf0f2, 0x93a5b5 },
  [C.spray] = { 0x86d9ea, 0x6c98a8 }, [C.shallow] = { 0x3db2dc, 0x3f7c98 }, [C.sea] = { 0x1f88c4, 0x275e84 },
  [C.deep] = { 0x17609f, 0x1c4468 }, [C.abyss] = { 0x143d73, 0x152c4c }, [C.cloud] = { 0xffffff, 0x434a68 },
}

world.islands = {
  { x = 30, z = 24, radius = 8, lighthouse = true },
  { x = -33, z = 20, radius = 7, palms = 3 },
  { x = -20, z = -34, radius = 6, palms = 2 },
  { x = 32, z = -28, radius = 6.5, palms = 2 },
  { x = 2, z = 42, radius = 2.6 },
  { x = -46, z = -12, radius = 2.2 },
}
world.pool = whirlpool.open(0, 0, 15, 3.2)

local function blend(from, to, share)
  local rgb = 0
  for _, unit in ipairs({ 65536, 256, 1 }) do
    local a, b = math.floor(from / unit) % 256, math.floor(to / unit) % 256
    rgb = rgb + math.floor(a + (b - a) * share) * unit
  end
  return string.format("#%06x", rgb)
end

function world.update()
  local squall = tiny.t % SQUALL_EVERY > SQUALL_EVERY - SQUALL_LASTS
  local storm = math.clamp(0, world.storm + (squall and 1 or -1) * tiny.dt / 4, 1)
  if storm ~= world.storm then
    for index, shades in pairs(STORM) do gfx.palette(index, blend(shades[1], shades[2], storm)) end
  end
  world.storm = storm
  water3d.waves(0.55 + 0.45 * storm, 13, 3.5)
end

local function draw_cloud(x, y, size)
  for puff = -2, 2 do
    local radius = size * (1 - math.abs(puff) * 0.27)
    shape.circlef(x + puff * size * 0.85, y - radius * 0.3, radius, C.cloud)
  end
end

-- The sky is 2D. Far-off points say where the horizon and the clouds are.
local function draw_sky(width, height, time)
  local _, _, _, dx, _, dz = cam3d.ray(width / 2, height / 2)
  local _, horizon = cam3d.to_screen(dx * 1e5, 0, dz * 1e5)
  local band = math.floor(math.min(width, height) / 9)
  horizon = math.floor(horizon or 0)
  shape.rectf(0, 0, width, horizon, C.sky)
  shape.gradient(0, horizon - 3 * band, width, 2 * band, C.sky, C.pale_sky)
  shape.rectf(0, horizon - band, width, band, C.pale_sky)
  for cloud = 1, 14 do
    local angle = cloud * 2.4 + time * 0.004
    local x, y, distance = cam3d.to_screen(math.sin(angle) * 1e5, 2e3, math.cos(angle) * 1e5)
    if x and distance > 4e4 then draw_cloud(x, y, band * (0.35 + cloud % 4 * 0.14)) end
  end
  shape.gradient(0, horizon - band / 3, width, band / 3 + 1, C.pale_sky, C.haze)
  shape.rectf(0, horizon, width, height, C.haze)
end

local function draw_palm(x, z, yaw, time)
  gfx3d.push(x, 1, z, yaw, 0.1 + math.sin(time * 1.3 + x) * (0.03 + world.storm * 0.1))
  for joint = 0, 2 do gfx3d.draw(models.trunk, 0, 0.8 + joint * 1.55, joint * joint * 0.14, 0, joint * 0.17) end
  for frond = 1, 6 do gfx3d.draw(models.frond, 0, 4.7, 0.85, frond * math.pi / 3, frond % 2 * -0.25) end
  gfx3d.pop()
end

local function draw_lighthouse(time)
  for storey = 0, 4 do
    local radius = 1.9 * 0.9 ^ storey
    gfx.pal(C.white, storey % 2 == 1 and C.red or C.white)
    gfx3d.draw(models.tower, 0, 3.6 + storey * 1.8, 0, 0, 0, 0, radius, 1.8, radius)
  end
  gfx.pal(C.white, C.slate)
  gfx3d.draw(models.tower, 0, 11.8, 0, 0, 0, 0, 1.7, 0.3, 1.7)
  gfx.pal(C.white, time % 2 < 1.4 and C.yellow or C.white)
  gfx3d.draw(models.tower, 0, 12.5, 0, 0, 0, 0, 0.85, 1.2, 0.85)
  gfx.pal()
  gfx3d.draw(models.spire, 0, 13.7, 0)
end

local function draw_surf(island, time)
  local reach = island.radius + 1.3 + math.sin(time * 1.5 + island.x) * 0.5
  local last_x, last_y, last_z
  for step = 0, SURF_STEPS do
    local angle = step * 2 * math.pi / SURF_STEPS
    local x, z = island.x + math.sin(angle) * reach, island.z + math.cos(angle) * reach
    local y = water3d.height(x, z) + 0.1
    if step % 6 ~= 0 then gfx3d.line(last_x, last_y, last_z, x, y, z, C.white) end
    last_x, last_y, last_z = x, y, z
  end
end

local function draw_island(island, time)
  local radius = island.radius
  draw_surf(island, time)
  gfx3d.push(island.x, 0, island.z, radius)
  if island.palms or island.lighthouse then
    local tall = island.lighthouse and 2 or 1.2
    gfx3d.draw(models.beach, 0, 0, 0, 0, 0, 0, radius, 1, radius)
    gfx3d.draw(models.hill, 0, 1.1 + tall / 2, 0, 0, 0, 0, radius, tall, radius)
    for bush = 1, 4 do
      local x, z = math.sin(bush * 1.7) * radius * 0.58, math.cos(bush * 1.7) * radius * 0.58
      gfx3d.draw(models.bush, x, 1.5, z, bush, 0, 0, 0.7 + bush % 2 * 0.4)
    end
    gfx3d.draw(models.rock, radius * 0.85, 0.6, 0, 1, 0.2, 0, 1.3)
    gfx3d.shadows(1.2, 0.3)
    for palm = 1, island.palms or 0 do
      draw_palm(math.sin(palm * 2.2) * radius * 0.4, math.cos(palm * 2.2) * radius * 0.4, palm * 2.2, time)
    end
    if island.lighthouse then draw_lighthouse(time) end
    gfx3d.shadows()
  else
    gfx3d.draw(models.rock, 0, 1, 0, 0, 0.1, 0, radius, radius * 1.2, radius)
    gfx3d.draw(models.rock, radius * 0.7, 0.2, 0.5, 1, 0, -0.3, radius * 0.6)
  end
  gfx3d.pop()
end

function world.draw(width, height, time)
  draw_sky(width, height, time)
  gfx3d.light(0.5, -1, -0.35, 0.48)
  gfx3d.fog(C.haze, 45 - 20 * world.storm, 190 - 70 * world.storm)
  water3d.draw(SEA)
  whirlpool.draw(world.pool, time, SWIRL)
  for _, island in ipairs(world.islands) do draw_island(island, time) end
  for buoy = 1, BUOYS do
    local angle = buoy * 2 * math.pi / BUOYS
    local x, z = math.sin(angle) * (world.RADIUS + 2), math.cos(angle) * (world.RADIUS + 2)
    local along_x, along_z = water3d.slope(x, z)
    gfx3d.push(x, water3d.height(x, z), z, 0, -along_z, along_x)
    gfx3d.draw(models.buoy, 0, 0.6, 0)
    gfx3d.draw(models.lamp, 0, 1.7, 0)
    gfx3d.pop()
  end
end

function world.draw_rain(x, z, time, share)
  rain.draw(x, z, time, world.storm * share, C.haze)
end

return world
