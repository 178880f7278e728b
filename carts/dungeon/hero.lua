-- A candle with a pick. Its wax is its health, its time and its light.
local cave = require("mine.cave")
local color = require("colors")
local effects = require("effects")
local sounds = require("sounds")
local world = require("world")

local hero = { LOW = 25, SWING_TICKS = 17 }

local MELT = 1.1 / 60 -- wax a tick
local DASH_SPEED, DASH_TICKS, DASH_REST = 3.6, 11, 36
local REACH = 13
local SAFE_TICKS = 72
local RELIT_WAX = 35

function hero.new(player, x, y)
  -- swing, dash and safe count down in ticks.
  return { player = player, x = x, y = y, dx = 0, dy = 0, aim = 0, wax = world.MOST_WAX, swing = 0, dash = -DASH_REST, safe = 0 }
end

local function lose_wax(it, amount)
  it.wax = math.max(0, it.wax - amount)
  if it.wax > 0 then return end
  effects.puff(it.x, it.y - 14)
  sounds.note("hurt")
end

function hero.hurt(it, damage, angle)
  if it.safe > 0 or it.dash > 0 or it.wax == 0 then return end
  it.safe, it.dx, it.dy = SAFE_TICKS, math.cos(angle) * 4, math.sin(angle) * 4
  world.freeze = 6
  effects.burst(it.x, it.y - 8, 12, color.cream, 1.6)
  sounds.note("hurt")
  cam2d.shake(5)
  ctrl.rumble(0.7, 0.2, it.player)
  lose_wax(it, damage * (1 - world.stats.armour))
end

-- A fireball, from the gift "spark".
local spark = { glow = 26 }

function spark.update(it)
  local blocked = world.walk(it, math.cos(it.aim) * 3.4, math.sin(it.aim) * 3.4)
  it.gone = blocked or it.age > 24 or it.age > 5 and world.strike(it, 4, 1, it.aim)
  effects.ember(it.x, it.y - 5)
end

function spark.draw(it, x, y)
  spr.rdraw("gifts/spark", x, y - 5, it.aim)
end

-- The wall in front. Aiming at a slant, it tries the nearer axis first.
local function wall_ahead(it)
  local dx, dy = math.cos(it.aim), math.sin(it.aim)
  local across, down = { dx * (REACH + 2), 0 }, { 0, dy * (REACH + 2) }
  for step in all(math.abs(dx) >= math.abs(dy) and { across, down } or { down, across }) do
    local cx, cy = cave.cell_of(it.x + step[1], it.y + step[2])
    if cave.at(cx, cy) and math.abs(step[1] + step[2]) > REACH / 2 then return cx, cy end
  end
end

local function swing(it)
  it.swing, it.backhand = hero.SWING_TICKS, not it.backhand
  sounds.note("swing")
  local tip = { x = it.x + math.cos(it.aim) * REACH, y = it.y + math.sin(it.aim) * REACH }
  world.strike(tip, REACH, world.stats.power, it.aim)
  local cx, cy = wall_ahead(it)
  if cx then cave.strike(cx, cy, world.stats.power) end
  if world.stats.sparks > 0 then world.add(spark, it.x, it.y, { aim = it.aim }) end
end

-- Slides into a tunnel's mouth, instead of catching on its corner.
local function round_corner(it, stick)
  local cx, cy = cave.cell_of(it.x, it.y)
  local x, y = cave.middle_of(cx, cy)
  if math.abs(stick.x) > math.abs(stick.y) * 2 and not cave.at(cx + math.sign(stick.x), cy) then
    world.walk(it, 0, math.clamp(-1, y - it.y, 1))
  elseif math.abs(stick.y) > math.abs(stick.x) * 2 and not cave.at(cx, cy - math.sign(stick.y)) then
    world.walk(it, math.clamp(-1, x - it.x, 1), 0)
  end
end

local function run(it)
  local stick = ctrl.stick(it.player)
  it.running = stick.x ~= 0 or stick.y ~= 0
  if it.running then it.aim = math.atan2(-stick.y, stick.x) end
  if stick.x ~= 0 then it.faces_left = stick.x < 0 end
  if ctrl.pressed("dash", it.player) and it.dash <= -DASH_REST then
    it.dash, it.dx, it.dy = DASH_TICKS, math.cos(it.aim) * DASH_SPEED, math.sin(it.aim) * DASH_SPEED
    sounds.note("dash")
  end
  if it.dash > 0 then
    effects.burst(it.x, it.y - 5, 2, color.amber, 0.3)
  else
    it.dx = juice.linear(it.dx, stick.x * world.stats.speed, 0.3)
    it.dy = juice.linear(it.dy, -stick.y * world.stats.speed, 0.3)
  end
  if world.walk(it, it.dx, it.dy) then round_corner(it, stick) end
end

local function wait_for_a_light(it)
  local _, distance = world.nearest_hero(it)
  if distance > 14 then return end
  it.wax, it.safe = RELIT_WAX, SAFE_TICKS
  effects.ring(it.x, it.y - 8, 30)
  sounds.ignite()
end

function hero.update(it)
  it.swing, it.dash, it.safe = math.max(0, it.swing - 1), it.dash - 1, math.max(0, it.safe - 1)
  if it.wax == 0 then return wait_for_a_light(it) end
  run(it)
  local digging = ctrl.pressing("dig", it.player) or ctrl.pressed("dig", it.player)
  if digging and it.swing == 0 then swing(it) end
  if tiny.frame % 17 == 0 then effects.ember(it.x, it.y - 20) end
  if it.wax < hero.LOW and tiny.frame % 45 == 0 then sounds.note("heartbeat") end
  lose_wax(it, MELT / world.stats.glow)
end

return hero
