-- The Moth Queen: a creature who also sheds rings of dust and calls her moths. She leaves the ember behind.
local creature = require("things.creature")
local dialogue = require("dialogue")
local effects = require("effects")
local goals = require("things.goals")
local hero = require("hero")
local loot = require("things.loot")
local sounds = require("sounds")
local world = require("world")

local queen = { glow = 70, behind = 20, draw = creature.draw }
local dust = { glow = 14 }

function dust.update(it)
  local blocked = world.walk(it, math.cos(it.aim) * 1.1, math.sin(it.aim) * 1.1)
  local target, distance = world.nearest_hero(it)
  if distance < 6 and it.age > 12 then hero.hurt(target, 10, it.aim) end
  it.gone = blocked or it.age > 200 or not world.boss
end

function dust.draw(_, x, y)
  spr.rdraw(spr.anim("dust"), x, y - 5)
end

function queen.add(x, y)
  local it = creature.add("queen", x, y, queen)
  it.hunting, it.dives, it.home = true, 0, { x = x, y = y }
end

local function wake(it)
  world.boss = it
  dialogue.start("queen")
  sounds.music("queen")
end

local function after_dive(it)
  local furious = it.health < it.breed.health / 2
  local count = furious and 16 or 10
  for i = 1, count do world.add(dust, it.x, it.y, { aim = it.aim + i / count * 2 * math.pi }) end
  sounds.note("dash")
  it.dives = it.dives + 1
  if not furious and it.dives % 2 == 1 then return end
  for side = -1, 1, 2 do creature.add("moth", it.x + side * 30, it.y).hunting = true end
end

function queen.update(it)
  if not world.boss then
    local _, distance = world.nearest_hero(it)
    return distance < 64 and wake(it)
  end
  local was_diving = it.state == "charge"
  creature.update(it)
  -- She keeps to her hall.
  it.x, it.y = math.clamp(it.home.x - 110, it.x, it.home.x + 110), math.clamp(it.home.y - 50, it.y, it.home.y + 70)
  if was_diving and it.state == "rest" then after_dive(it) end
end

local function fall(it)
  for thing in all(world.things) do
    if thing.breed and not thing.gone then creature.die(thing) end
  end
  world.boss, world.freeze = nil, 40
  effects.ring(it.x, it.y - 20, 120)
  sounds.file("boom.ogg", 1, 0.7)
  sounds.music()
  cam2d.shake(8)
  goals.add_ember(it.home.x, it.home.y)
  dialogue.start("beaten")
end

function queen.hit(it, damage)
  if not world.boss then wake(it) end
  creature.wound(it, damage)
  if math.random() < 0.07 then loot.drop("wax", it.x, it.y, 1) end
  if it.health <= 0 then fall(it) end
end

return queen
