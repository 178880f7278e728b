-- One round: the rules that tie the swarm, the lanterns and the bats together.
local bats = require("bats")
local color = require("colors")
local lanterns = require("lanterns")
local scenery = require("scenery")
local sounds = require("sounds")
local sparks = require("sparks")
local swarm = require("swarm")

local SECONDS = 60
local LANTERN_BONUS = 3
local BITE_PENALTY = 3

local night = { swarm = swarm, lanterns = lanterns, bats = bats }

function night.begin()
  night.score = 0
  night.seconds_left = SECONDS
  night.moon = 0
  swarm.begin()
  lanterns.begin()
  bats.begin()
  sparks.begin()
end

local function visit(lantern)
  if #swarm.followers < lantern.needs then
    if lantern.shake == 0 then sounds.too_few() end
    lantern.shake = 15
    return
  end
  swarm.spend(lantern.needs)
  lanterns.light(lantern)
  night.score = night.score + 1
  night.seconds_left = night.seconds_left + LANTERN_BONUS
  sparks.burst(lantern.x, lantern.y - 8, 28, color.orange)
  sparks.label(lantern.x, lantern.y - 22, "+" .. LANTERN_BONUS, color.cream)
  sounds.lantern(lantern.x)
end

local function meet(bat)
  local leader = swarm.leader
  if leader.dazed == 0 and math.dst(bat.x, bat.y, leader.x, leader.y) < 7 then
    swarm.daze(bat.dx)
    night.seconds_left = math.max(0, night.seconds_left - BITE_PENALTY)
    sparks.burst(leader.x, leader.y, 16, color.red)
    sparks.label(leader.x, leader.y - 10, "-" .. BITE_PENALTY, color.coral)
    sounds.bite()
    ctrl.rumble(0.7)
  elseif swarm.scare(bat.x, bat.y) then
    sounds.scatter(bat.x)
  end
end

-- What goes on whether or not someone is playing.
function night.idle()
  swarm.wander()
  lanterns.update(night.score)
  bats.fly()
  sparks.update()
  -- Eased, so that the moon glides back when time is won.
  night.moon = night.moon + (1 - night.seconds_left / SECONDS - night.moon) * 0.05
end

function night.update(steer_x, steer_y)
  night.seconds_left = math.max(0, night.seconds_left - tiny.dt)
  night.idle()
  swarm.steer(steer_x, steer_y)
  bats.hunt(night.score, swarm.leader.y)
  local newcomer = swarm.gather()
  if newcomer then
    sparks.burst(newcomer.x, newcomer.y, 6, color.lime)
    sounds.gather(#swarm.followers, newcomer.x)
  end
  local lantern = lanterns.touched_by(swarm.leader.x, swarm.leader.y)
  if lantern then visit(lantern) end
  for _, bat in ipairs(bats.all) do meet(bat) end
end

local function glow(reach)
  swarm.glow(reach)
  lanterns.glow(reach)
end

function night.draw()
  scenery.draw(night.moon, lanterns.draw_distant)
  scenery.light(glow)
  scenery.draw_reeds()
  lanterns.draw(#swarm.followers)
  bats.draw()
  swarm.draw()
  sparks.draw()
end

return night
