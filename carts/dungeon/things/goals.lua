-- What the heroes are looking for. The HUD points to each thing that is wanted.
local color = require("colors")
local creature = require("things.creature")
local effects = require("effects")
local light = require("light")
local loot = require("things.loot")
local sounds = require("sounds")
local world = require("world")

local goals = {}
local brazier, fire, hatch, ember = { glow = 28 }, { glow = 104 }, { behind = 99, glow = 34 }, { glow = 120 }

local function touched(it, reach)
  local _, distance = world.nearest_hero(it)
  return distance < reach
end

function brazier.update(it)
  if not touched(it, 17) then return end
  it.kind, it.wanted, it.age = fire, false, 0
  world.lit, world.score = world.lit + 1, world.score + 100
  for hero in all(world.heroes) do
    if hero.wax > 0 then loot.give_wax(hero, 15) end
  end
  effects.ring(it.x, it.y - 8, 70)
  effects.burst(it.x, it.y - 12, 24, color.amber, 2)
  sounds.ignite()
  cam2d.shake(3)
  world.strike(it, 56, 2)
  -- A new light draws moths out of the dark.
  for _ = 1, world.floor.swarm do
    local angle = math.random() * 2 * math.pi
    creature.add("moth", it.x + math.cos(angle) * 130, it.y + math.sin(angle) * 110).hunting = true
  end
end

function brazier.draw(_, x, y)
  light.shadow(x, y, 7)
  spr.draw("brazier", x - 8, y - 11)
end

function fire.update(it)
  it.glow = juice.swingOut(brazier.glow, fire.glow, math.min(1, it.age / 30))
  if it.age % 7 == 0 then effects.ember(it.x, it.y - 22) end
end

function fire.draw(it, x, y)
  brazier.draw(it, x, y)
  spr.draw(spr.anim("fire", it.age * tiny.dt), x - 8, y - 30)
end

function hatch.update(it)
  if world.lit == world.floor.braziers then it.wanted, it.glow = true, 70 end
  if it.wanted and touched(it, 10) then world.outcome = "down" end
end

function hatch.draw(it, x, y)
  spr.rdraw(it.wanted and "stairs" or "hatch", x, y)
end

function ember.update(it)
  if it.age % 4 == 0 then effects.ember(it.x, it.y - 16) end
  if it.age > 60 and touched(it, 12) then world.outcome = "won" end
end

function ember.draw(it, x, y)
  light.shadow(x, y, 5)
  spr.rdraw(spr.anim("ember"), x, y - 16 + math.sin(it.age / 15) * 3)
end

function goals.add_brazier(x, y) world.add(brazier, x, y, { wanted = not world.floor.lair }) end
function goals.add_hatch(x, y) world.add(hatch, x, y) end
function goals.add_ember(x, y) world.add(ember, x, y, { wanted = true }) end

return goals
