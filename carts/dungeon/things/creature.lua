-- Every creature stalks a hero, shivers as a warning, charges and rests. data/creatures.csv makes them differ.
local cave = require("mine.cave")
local color = require("colors")
local effects = require("effects")
local hero = require("hero")
local light = require("light")
local loot = require("things.loot")
local sounds = require("sounds")
local world = require("world")

local creature = { glow = 14 }

local NOTICE = 100 -- pixels
local BREEDS = {}
for breed in all(data.load("data/creatures.csv")) do BREEDS[breed.name] = breed end
local ANIMATIONS = { stalk = "idle", windup = "ready", charge = "attack", rest = "idle" }
local ALL_WHITE = {}
for _, index in pairs(color) do ALL_WHITE[index] = color.white end

function creature.add(name, x, y, kind)
  local breed = BREEDS[name]
  return world.add(kind or creature, x, y, {
    breed = breed, health = breed.health, radius = breed.radius,
    state = "rest", timer = breed.rest, aim = 0, flash = 0, knock = 0, knock_angle = 0,
  })
end

-- Returns whether a wall was in the way.
local function advance(it, angle, speed)
  local dx, dy = math.cos(angle) * speed, math.sin(angle) * speed
  if not it.breed.flies then return world.walk(it, dx, dy) end
  it.x, it.y = it.x + dx, it.y + dy
end

local function begin(it, state)
  it.state, it.timer = state, it.breed[state]
end

local states = {}

function states.stalk(it, target, distance)
  if distance > NOTICE and not it.hunting then return end
  it.aim = world.angle(it, target)
  advance(it, it.aim + math.sin(it.age / 14) * 0.7, it.breed.speed)
  if distance > it.breed.sight then return end
  begin(it, "windup")
  sounds.note("warn")
end

function states.windup(it)
  if it.timer <= 0 then begin(it, "charge") end
end

function states.charge(it)
  local blocked = advance(it, it.aim, it.breed.charge_speed)
  if blocked and it.breed.heavy then
    local cx, cy = cave.cell_of(it.x + math.cos(it.aim) * 10, it.y + math.sin(it.aim) * 10)
    if cave.dig(cx, cy, math.huge) then sounds.file("crumble.wav", 0.4) end
  end
  if it.timer <= 0 then begin(it, "rest") end
end

function states.rest(it)
  if it.timer <= 0 then it.state = "stalk" end
end

function creature.update(it)
  it.timer, it.flash, it.knock = it.timer - 1, it.flash - 1, it.knock * 0.8
  if it.knock > 0.1 then advance(it, it.knock_angle, it.knock) end
  local target, distance = world.nearest_hero(it)
  if not target then return end
  states[it.state](it, target, distance)
  if distance < it.radius + 3 and it.flash <= 0 then hero.hurt(target, it.breed.damage, world.angle(it, target)) end
end

function creature.wound(it, damage)
  it.health, it.flash, world.freeze = it.health - damage, 6, 3
  effects.burst(it.x, it.y - 6, 6, color[it.breed.color])
  sounds.note("hit")
  cam2d.shake(2)
end

function creature.die(it)
  it.gone, world.score = true, world.score + 25 * it.breed.gems
  effects.puff(it.x, it.y - 6)
  sounds.note("pop")
  loot.drop("gem", it.x, it.y, it.breed.gems)
  if math.random() < 0.35 then loot.drop("wax", it.x, it.y, 1) end
end

function creature.hit(it, damage, angle)
  creature.wound(it, damage)
  it.knock, it.knock_angle = 4.5, angle
  -- A beetle is too heavy to be put off its charge.
  if not it.breed.heavy then begin(it, "rest") end
  if it.health <= 0 then creature.die(it) end
end

function creature.draw(it, x, y)
  local frame = spr.anim(it.breed.name .. "/" .. ANIMATIONS[it.state], it.age * tiny.dt)
  local width, height = spr.size(frame)
  local lift = it.breed.flies and 3 + math.sin(it.age / 9) * 2 or 0
  if it.state == "charge" and not it.breed.heavy then lift = lift + math.sin(it.timer / it.breed.charge * math.pi) * 6 end
  light.shadow(x, y, it.radius - 1)
  if it.state == "windup" then x = x + it.age // 2 % 2 * 2 - 1 end
  local top = y + it.radius / 2 - height - lift
  gfx.with({ pal = it.flash > 0 and ALL_WHITE }, spr.draw, frame, x - width / 2, top, math.cos(it.aim) < 0)
  if it.state == "windup" then text.draw("!", x, top - 9, { color = color.yellow, outline = color.ink }) end
end

return creature
