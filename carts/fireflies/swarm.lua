-- The player's firefly, those that follow it, and the wild ones.
local color = require("colors")

local WILD_COUNT = 8
local THRUST, DRAG = 0.17, 0.92
local GATHER_REACH = 9
local FOLLOW_GAP = 8
local DAZED_TICKS = 90

local swarm = {}

local function new_fly(x, y)
  return { x = x, y = y, dx = 0, dy = 0, phase = math.random() * 100, age = 0, shy = 0 }
end

function swarm.begin()
  swarm.leader = { x = 128, y = 84, dx = 0, dy = 0, dazed = 0 }
  swarm.followers = {}
  swarm.wild = {}
end

local function move(fly, drag, lowest)
  fly.dx, fly.dy = fly.dx * drag, fly.dy * drag
  fly.x = math.clamp(4, fly.x + fly.dx, tiny.width - 4)
  fly.y = math.clamp(6, fly.y + fly.dy, lowest)
end

function swarm.wander()
  if #swarm.wild < WILD_COUNT and (tiny.frame % 30 == 0 or #swarm.wild < 4) then
    table.insert(swarm.wild, new_fly(math.random(12, 244), math.random(18, 92)))
  end
  for _, fly in ipairs(swarm.wild) do
    fly.age, fly.shy = fly.age + 1, math.max(0, fly.shy - 1)
    fly.dx = fly.dx + math.sin(tiny.t * 1.1 + fly.phase) * 0.018
    fly.dy = fly.dy + math.cos(tiny.t * 1.7 + fly.phase * 3) * 0.018
    move(fly, 0.95, 100)
  end
end

function swarm.steer(x, y)
  local leader = swarm.leader
  leader.dazed = math.max(0, leader.dazed - 1)
  leader.dx, leader.dy = leader.dx + x * THRUST, leader.dy + y * THRUST
  move(leader, DRAG, tiny.height - 8)
  local ahead = leader
  for _, fly in ipairs(swarm.followers) do
    local distance = math.dst(fly.x, fly.y, ahead.x, ahead.y)
    local pull = distance > FOLLOW_GAP and (1 - FOLLOW_GAP / distance) * 0.5 or 0
    fly.x = fly.x + (ahead.x - fly.x) * pull + math.sin(tiny.t * 5 + fly.phase) * 0.2
    fly.y = fly.y + (ahead.y - fly.y) * pull + math.cos(tiny.t * 6 + fly.phase) * 0.2
    ahead = fly
  end
end

-- Makes a wild firefly within reach a follower, and returns it.
function swarm.gather()
  for i, fly in ipairs(swarm.wild) do
    if fly.shy == 0 and math.dst(fly.x, fly.y, swarm.leader.x, swarm.leader.y) < GATHER_REACH then
      table.insert(swarm.followers, table.remove(swarm.wild, i))
      return fly
    end
  end
end

function swarm.spend(count)
  for _ = 1, count do table.remove(swarm.followers) end
end

local function scatter_from(first)
  while #swarm.followers >= first do
    local fly, angle = table.remove(swarm.followers), math.random() * 2 * math.pi
    fly.dx, fly.dy, fly.shy = math.cos(angle) * 2.5, math.sin(angle) * 2.5, 40
    table.insert(swarm.wild, fly)
  end
end

-- Breaks the chain where it passes a point. Returns whether it did.
function swarm.scare(x, y)
  for i, fly in ipairs(swarm.followers) do
    if math.dst(x, y, fly.x, fly.y) < 6 then
      scatter_from(i)
      return true
    end
  end
  return false
end

function swarm.daze(push)
  swarm.leader.dazed, swarm.leader.dx = DAZED_TICKS, push * 3
  scatter_from(1)
end

local function pulse(fly)
  return math.min(1, fly.age / 30) * (0.8 + 0.2 * math.sin(tiny.t * 4 + fly.phase))
end

function swarm.glow(reach)
  shape.circlef(swarm.leader.x, swarm.leader.y, (13 + math.sin(tiny.t * 5)) * reach, 1)
  for _, fly in ipairs(swarm.followers) do shape.circlef(fly.x, fly.y, 8 * reach, 1) end
  for _, fly in ipairs(swarm.wild) do shape.circlef(fly.x, fly.y, 7 * pulse(fly) * reach, 1) end
end

function swarm.draw()
  for _, fly in ipairs(swarm.wild) do
    if fly.age < 15 then
      gfx.pset(fly.x, fly.y, color.leaf)
    else
      spr.draw(spr.anim("wild", tiny.t * 0.5 + fly.phase), fly.x - 2, fly.y - 2)
    end
  end
  for _, fly in ipairs(swarm.followers) do spr.draw(spr.anim("follower", tiny.t + fly.phase), fly.x - 3, fly.y - 4) end
  local leader = swarm.leader
  if leader.dazed % 8 < 5 then spr.draw(spr.anim("leader", tiny.t * 2), leader.x - 7, leader.y - 7, leader.dx < 0) end
end

return swarm
