-- The rules: shells, collisions, crates and the score.
local Boat = require("boat")
local C = require("colors")
local bot = require("bot")
local buoyancy = require("buoyancy")
local models = require("models")
local particles = require("particles")
local sounds = require("sounds")
local whirlpool = require("whirlpool")
local world = require("world")
local Battle = { GOAL = 5 }

local RANGE, ARC, RELOAD, SHELL_SPEED, GRAVITY, BLAST = 32, 1.9, 0.8, 34, 26, 2.3
local SINK_SECONDS, CRATE_EVERY, MOST_CRATES = 2.5, 9, 3
local TIMERS = { "reload", "dash", "flash", "safe" }

-- Boats beyond `humans` are bots.
function Battle.new(humans)
  local battle = { humans = humans, boats = {}, shells = {}, crates = {}, next_crate = 0 }
  for number = 1, 4 do battle.boats[number] = Boat.new(number, number <= humans) end
  return battle
end

-- Online there are eight boats, and each is a bot's until somebody takes its seat.
function Battle.seat(battle)
  for number = 1, #Boat.TEAMS do
    local boat = battle.boats[number] or Boat.new(number)
    battle.boats[number], boat.human = boat, ctrl.connected(number)
  end
end

-- Whichever screen is watching the boat shakes its camera: see view.lua.
local function jolt(boat, size)
  if not boat.human then return end
  boat.jolt = boat.jolted_at == tiny.frame and math.max(boat.jolt, size) or size
  boat.jolted_at = tiny.frame
  ctrl.rumble(size, 0.15, boat.number)
end

local function sink(battle, boat, attacker)
  boat.health, boat.sinking, boat.sunk_by, boat.target = 0, 0, attacker, nil
  particles.burst(particles.FIRE, boat.x, boat.y + 1, boat.z, 34, 1, 8, 8)
  sounds.at("sink", boat)
  jolt(boat, 1)
  if not attacker or battle.winner then return end
  attacker.score, attacker.scored_at = attacker.score + 1, tiny.t
  if attacker.score == Battle.GOAL then battle.winner = attacker end
end

function Battle.hurt(battle, boat, attacker)
  if boat.safe > 0 then return end
  boat.health, boat.flash, boat.rise = boat.health - 1, 0.1, 4
  particles.burst(particles.FIRE, boat.x, boat.y + 1, boat.z, 14, 0.55, 4, 5, boat)
  particles.burst(particles.SPLINTER, boat.x, boat.y + 1, boat.z, 10, 0.14, 5, 10, boat)
  sounds.at("hit", boat)
  jolt(boat, 0.6)
  if boat.health == 0 then sink(battle, boat, attacker) end
end

-- The turret swings by itself to where the nearest rival will be, but cannot point astern.
local function aim(battle, boat)
  local rival, distance = bot.nearest(boat, battle.boats)
  local wanted = 0
  boat.target, boat.range = nil, RANGE * 0.7
  if distance < RANGE then
    local dx = rival.x + rival.vx * distance / SHELL_SPEED - boat.x
    local dz = rival.z + rival.vz * distance / SHELL_SPEED - boat.z
    local turn = bot.turn_between(boat.yaw, math.atan2(dx, dz))
    if math.abs(turn) < ARC then wanted, boat.target, boat.range = turn, rival, math.sqrt(dx * dx + dz * dz) end
  end
  boat.aim = boat.aim + (wanted - boat.aim) * 0.25
end

local function fire(battle, boat)
  local sin, cos = math.sin(boat.yaw + boat.aim), math.cos(boat.yaw + boat.aim)
  local shell = { owner = boat, x = boat.x + sin * 1.8, y = boat.y + 1.5, z = boat.z + cos * 1.8 }
  shell.vx, shell.vy, shell.vz = sin * SHELL_SPEED, GRAVITY * boat.range / SHELL_SPEED / 2 - 2, cos * SHELL_SPEED
  table.insert(battle.shells, shell)
  boat.reload = RELOAD
  particles.burst(particles.FIRE, shell.x, shell.y, shell.z, 5, 0.4, 2, 1, boat)
  sounds.at("fire", boat)
  jolt(boat, 0.15)
end

-- Moves a boat out by `overlap` along (nx, nz), and bounces it.
local function rebound(boat, nx, nz, overlap)
  boat.x, boat.z = boat.x + nx * overlap, boat.z + nz * overlap
  local closing = -(boat.vx * nx + boat.vz * nz)
  if closing <= 0 then return end
  boat.vx, boat.vz = boat.vx + nx * closing * 1.5, boat.vz + nz * closing * 1.5
  if closing < 5 then return end
  particles.burst(particles.SPRAY, boat.x - nx, boat.y, boat.z - nz, 8, 0.3, 3, 7)
  sounds.at("bump", boat)
  jolt(boat, 0.3)
end

local function keep_off(boat, thing, radius)
  local dx, dz = boat.x - thing.x, boat.z - thing.z
  local distance = math.sqrt(dx * dx + dz * dz)
  local overlap = radius + Boat.RADIUS - distance
  if overlap > 0 and distance > 0 then rebound(boat, dx / distance, dz / distance, overlap) end
end

local function collide(battle, boat)
  for _, island in ipairs(world.islands) do keep_off(boat, island, island.radius) end
  for _, other in ipairs(battle.boats) do
    if other ~= boat and not other.sinking then keep_off(boat, other, Boat.RADIUS) end
  end
  local out = math.sqrt(boat.x * boat.x + boat.z * boat.z)
  if out > world.RADIUS then rebound(boat, -boat.x / out, -boat.z / out, out - world.RADIUS) end
  local _, _, grip = whirlpool.current(world.pool, boat.x, boat.z)
  if grip > 0.88 then sink(battle, boat) end
end

local function orders(battle, boat)
  -- A bot minds the boat of a player whose gamepad has gone.
  if battle.winner or not boat.human or not ctrl.device(boat.number) then return bot.decide(boat, battle) end
  local stick = ctrl.stick(boat.number)
  return stick.x, stick.y, ctrl.pressing("fire", boat.number), ctrl.pressed("dash", boat.number)
end

local function update_boat(battle, boat)
  for _, timer in ipairs(TIMERS) do boat[timer] = math.max(boat[timer] - tiny.dt, 0) end
  if boat.sinking then
    Boat.founder(boat)
    if boat.sinking > SINK_SECONDS then Boat.launch(boat) end
    return
  end
  local steer, throttle, firing, dashing = orders(battle, boat)
  if dashing and boat.dash == 0 then
    boat.dash = Boat.DASH_EVERY
    sounds.at("dash", boat)
  end
  Boat.sail(boat, steer, throttle)
  aim(battle, boat)
  if firing and boat.reload == 0 and not battle.winner then fire(battle, boat) end
  collide(battle, boat)
end

-- Returns whether the shell is spent.
local function update_shell(battle, shell)
  local dt = tiny.dt
  shell.vy = shell.vy - GRAVITY * dt
  shell.x, shell.y, shell.z = shell.x + shell.vx * dt, shell.y + shell.vy * dt, shell.z + shell.vz * dt
  particles.add(particles.TRAIL, shell.x, shell.y, shell.z, 0.14)
  local boat, distance = bot.nearest(shell, battle.boats)
  if distance < BLAST and boat ~= shell.owner and shell.y < boat.y + 2.4 then
    Battle.hurt(battle, boat, shell.owner)
    return true
  end
  local island, to_land = bot.nearest(shell, world.islands)
  local aground = to_land < island.radius * 0.8 and shell.y < 3
  if not aground and shell.y > water3d.height(shell.x, shell.z) then return false end
  local kind = aground and particles.FIRE or particles.SPRAY
  particles.burst(kind, shell.x, shell.y, shell.z, 16, 0.45, 2.5, aground and 4 or 11)
  sounds.at(aground and "bump" or "splash", shell)
  return true
end

-- Returns whether the crate was picked up.
local function update_crate(battle, crate)
  crate.yaw = crate.yaw + tiny.dt * 0.7
  buoyancy.float(crate)
  local boat, distance = bot.nearest(crate, battle.boats)
  if distance > 3 then return false end
  boat.health = math.min(boat.health + 2, Boat.HEALTH)
  particles.burst(particles.SPARKLE, crate.x, crate.y + 1, crate.z, 14, 0.3, 4, 4)
  sounds.at("repair", crate)
  return true
end

local function sweep(battle, things, update)
  for i = #things, 1, -1 do
    if update(battle, things[i]) then table.remove(things, i) end
  end
end

-- Before the start, the boats only bob.
function Battle.idle(battle)
  for _, boat in ipairs(battle.boats) do buoyancy.float(boat) end
end

function Battle.update(battle)
  for _, boat in ipairs(battle.boats) do update_boat(battle, boat) end
  sweep(battle, battle.shells, update_shell)
  sweep(battle, battle.crates, update_crate)
  battle.next_crate = battle.next_crate - tiny.dt
  if battle.next_crate <= 0 and #battle.crates < MOST_CRATES then
    local angle = math.random() * 2 * math.pi
    table.insert(battle.crates, { x = math.sin(angle) * 21, y = 14, z = math.cos(angle) * 21, yaw = 0 })
    battle.next_crate = CRATE_EVERY
  end
end

function Battle.draw(battle, alpha, time)
  gfx3d.shadows(0, 1.2)
  for _, boat in ipairs(battle.boats) do
    if boat.safe % 0.3 > 0.2 and boat.safe < Boat.SAFE_SECONDS - 0.1 then gfx.dither(0x5a5a) end
    Boat.draw(boat, alpha, time)
    gfx.dither()
  end
  for _, shell in ipairs(battle.shells) do gfx3d.draw(models.shell, juice.smooth(shell, alpha)) end
  gfx.pal(C.red, C.green)
  for _, crate in ipairs(battle.crates) do
    gfx3d.push(juice.smooth(crate, alpha))
    gfx3d.draw(models.crate, 0, 0.4, 0)
    gfx3d.draw(models.cross, 0, 0.5, 0, 0, 0, 0, 1.36, 0.3, 1.36)
    gfx3d.draw(models.cross, 0, 0.4, 0, 0, 0, 0, 0.3, 1.36, 1.38)
    gfx3d.draw(models.cross, 0, 0.4, 0, 0, 0, 0, 1.38, 1.36, 0.3)
    gfx3d.pop()
  end
  gfx.pal()
  gfx3d.shadows()
  particles.draw(time)
end

return Battle
