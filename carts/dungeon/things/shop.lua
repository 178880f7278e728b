-- Old Stub waits at the start of each floor. Below the first, he sells the gifts of data/gifts.csv.
local color = require("colors")
local effects = require("effects")
local light = require("light")
local sounds = require("sounds")
local world = require("world")

local shop = {}
local stub, stand = { glow = 64 }, {}

local GIFTS = data.load("data/gifts.csv")
local PLACES = { -28, 0, 28 }

function stub.draw(_, x, y)
  light.shadow(x, y, 9)
  spr.draw(spr.anim("stub"), x - 10, y - 16)
  spr.draw(spr.anim("flame", tiny.t * 0.7), x - 4, y - 21)
end

local function buy(gift, hero)
  world.gems = world.gems - gift.price
  world.stats[gift.stat] = world.stats[gift.stat] + gift.gain
  table.insert(world.owned, gift.name)
  effects.ring(hero.x, hero.y - 8, 30)
  effects.burst(hero.x, hero.y - 8, 16, color.mint, 1.6)
  sounds.ignite()
end

function stand.update(it)
  for hero in all(world.heroes) do
    if it.gift and world.distance(it, hero) < 14 then
      hero.offer = it.gift
      if ctrl.pressed("dig", hero.player) and world.gems >= it.gift.price then
        buy(it.gift, hero)
        it.gift = nil
      end
    end
  end
end

function stand.draw(it, x, y)
  light.shadow(x, y, 7)
  spr.draw("pedestal", x - 7, y - 6)
  if it.gift then spr.rdraw("gifts/" .. it.gift.name, x, y - 12 + math.sin(tiny.t * 3 + x) * 1.5) end
end

function shop.catalogue()
  return append(GIFTS, {})
end

local function is_owned(gift)
  for name in all(world.owned) do
    if name == gift.name then return true end
  end
end

-- Lays out the first of these gifts that the heroes do not have yet.
function shop.open(x, y, gifts)
  world.add(stub, x, y - 4)
  if world.depth == 1 then return end
  local count = 0
  for gift in all(gifts) do
    if count < #PLACES and not is_owned(gift) then
      count = count + 1
      world.add(stand, x + PLACES[count], y + 18, { gift = gift })
    end
  end
end

return shop
