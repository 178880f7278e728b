-- Gems and wax. They bounce out, and then fly to whoever comes near.
local color = require("colors")
local effects = require("effects")
local light = require("light")
local sounds = require("sounds")
local world = require("world")

local loot = { glow = 12 }

local WAX_IN_A_DROP = 10
-- Gems that follow each other closely play a rising scale.
local streak, last_gem_at = 0, 0

function loot.drop(name, x, y, count)
  for _ = 1, count do
    local angle, speed = math.random() * 2 * math.pi, 0.4 + math.random()
    world.add(loot, x, y, { name = name, dx = math.cos(angle) * speed, dy = math.sin(angle) * speed })
  end
end

function loot.give_wax(hero, amount)
  hero.wax = math.min(world.MOST_WAX, hero.wax + amount)
  effects.label(hero.x, hero.y - 30, "+" .. amount, color.yellow)
end

local function collect(it, hero)
  it.gone = true
  if it.name == "wax" then
    loot.give_wax(hero, WAX_IN_A_DROP)
    return sounds.note("wax")
  end
  world.gems, world.score = world.gems + 1, world.score + 10
  streak, last_gem_at = tiny.frame - last_gem_at < 60 and streak + 1 or 1, tiny.frame
  effects.burst(it.x, it.y - 4, 3, color.mint)
  sounds.chime(streak)
end

function loot.update(it)
  local hero, distance = world.nearest_hero(it)
  if it.age < 22 or distance > world.stats.pull then
    it.dx, it.dy = it.dx * 0.93, it.dy * 0.93
    return world.walk(it, it.dx, it.dy)
  end
  if distance < 6 then return collect(it, hero) end
  it.x, it.y = it.x + (hero.x - it.x) / distance * 2.8, it.y + (hero.y - it.y) / distance * 2.8
end

function loot.draw(it, x, y)
  local bounce = math.abs(math.sin(it.age / 7)) * math.max(1.5, 12 - it.age / 4)
  light.shadow(x, y, 3)
  spr.draw(spr.anim(it.name, it.age * tiny.dt), x - 4, y - 8 - bounce)
end

return loot
