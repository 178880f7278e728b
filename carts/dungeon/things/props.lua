-- Pots to smash, kegs to set off, and things that grow and glow.
local cave = require("mine.cave")
local color = require("colors")
local effects = require("effects")
local hero = require("hero")
local light = require("light")
local loot = require("things.loot")
local sounds = require("sounds")
local world = require("world")

local props = {}
local pot, keg, growth = { radius = 5 }, { radius = 6 }, { glow = 36 }

local FUSE, BLAST = 60, 40 -- ticks, pixels

local function stand(sprite, x, y, swell)
  local width, height = spr.size(sprite)
  light.shadow(x, y, 6)
  spr.rdraw(sprite, x, y + 3, 0, swell or 1, swell or 1, width // 2, height)
end

function pot.hit(it)
  it.gone = true
  effects.burst(it.x, it.y - 4, 12, color.sand, 1.5)
  sounds.file("crumble.wav", 0.5, 1.8)
  if math.random() < 0.5 then loot.drop("wax", it.x, it.y, 1) else loot.drop("gem", it.x, it.y, 2) end
end

function pot.draw(_, x, y)
  stand("pot", x, y)
end

local function explode(it)
  it.gone, world.freeze = true, 4
  local middle_x, middle_y = cave.cell_of(it.x, it.y)
  for cy = middle_y - 3, middle_y + 3 do
    for cx = middle_x - 3, middle_x + 3 do
      local x, y = cave.middle_of(cx, cy)
      if math.dst(x, y, it.x, it.y) < BLAST then
        cave.dig(cx, cy, math.huge)
        effects.puff(x + math.random(-6, 6), y + math.random(-6, 6))
      end
    end
  end
  world.strike(it, BLAST, 6)
  for victim in all(world.heroes) do
    if world.distance(it, victim) < BLAST - 8 then hero.hurt(victim, 20, world.angle(it, victim)) end
  end
  effects.ring(it.x, it.y, BLAST + 14)
  effects.burst(it.x, it.y, 40, color.amber, 3)
  sounds.file("boom.ogg", 1)
  cam2d.shake(8)
end

-- A blow lights the fuse, and sends the keg sliding.
function keg.hit(it, _, angle)
  it.dx, it.dy = math.cos(angle) * 4, math.sin(angle) * 4
  if it.fuse then return end
  it.fuse = FUSE
  sounds.note("fuse")
end

function keg.update(it)
  if not it.fuse then return end
  world.walk(it, it.dx, it.dy)
  it.dx, it.dy, it.fuse = it.dx * 0.93, it.dy * 0.93, it.fuse - 1
  it.glow = 30 + FUSE - it.fuse
  effects.burst(it.x + 1, it.y - 13, 1, color.yellow, 0.7)
  if it.fuse == 0 then explode(it) end
end

function keg.draw(it, x, y)
  stand("keg", x, y, it.fuse and it.fuse % 10 < 5 and 1.25)
end

function growth.draw(_, x, y)
  stand(world.floor.growth, x, y)
end

function props.add_pot(x, y) world.add(pot, x, y) end
function props.add_keg(x, y) world.add(keg, x, y) end
function props.add_growth(x, y) world.add(growth, x, y) end

return props
