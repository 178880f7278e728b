-- What is drawn over the mine: one hero's wax and pointers in each pane, and the party's things over all of them.
local color = require("colors")
local hero = require("hero")
local scene = require("scene")
local ui = require("ui")
local words = require("words")
local world = require("world")

local hud = {}

local function draw_wax(it)
  local alarmed = it.wax < hero.LOW and tiny.frame % 30 < 15
  ui.bar(12, 7, 64, it.wax / world.MOST_WAX, alarmed and color.red or color.amber, alarmed and color.white or color.yellow)
  spr.draw("wax", 4, 5)
end

-- An arrow that circles the hero, on the side of the goal.
local function point(it, x, y, goal)
  if world.distance(it, goal) < 56 then return end
  local angle, reach = world.angle(it, goal), 32 + math.sin(tiny.t * 6) * 1.5
  spr.rdraw("arrow", x + math.cos(angle) * reach, y - 6 + math.sin(angle) * reach, angle)
end

local function draw_pointers(it, x, y)
  local nearest
  for thing in all(world.things) do
    if thing.wanted and (not nearest or world.distance(it, thing) < world.distance(it, nearest)) then nearest = thing end
  end
  nearest = nearest or world.boss
  if nearest then point(it, x, y, nearest) end
  for friend in all(world.heroes) do
    if friend.wax == 0 then gfx.with({ pal = { [color.yellow] = color.pink } }, point, it, x, y, friend) end
  end
end

local function hint_for(it)
  local dig = ctrl.label("dig", it.player)
  if it.wax == 0 then return #world.heroes > 1 and not world.outcome and words.get("relight") end
  if it.offer then
    local deal = words.get(world.gems < it.offer.price and "too_dear" or "buy", { button = dig, price = it.offer.price })
    return words.all().gifts[it.offer.name] .. "\n" .. deal
  end
  if world.lit == world.floor.braziers and not world.floor.lair then return words.get("open") end
  -- A phone's buttons say what they do.
  if world.depth > 1 or world.lit > 0 or ctrl.device(it.player) == "touch" then return end
  return words.get("controls", { dig = dig, dash = ctrl.label("dash", it.player) })
end

-- The hero is at x and y of a pane that is this wide.
function hud.draw_hero(it, x, y, width)
  draw_wax(it)
  if it.wax > 0 then draw_pointers(it, x, y) end
  local hint = hint_for(it)
  if hint then ui.say(hint, width / 2, tiny.height - 24, { valign = "bottom", width = width - 8 }) end
end

function hud.draw_floor_name()
  local y = juice.swingOut(-40, 3, math.min(1, scene.age / 30))
  ui.say(words.get("floor", { number = world.depth }), tiny.width / 2, y, { color = color.silver })
  ui.say(words.all().floors[world.floor.name], tiny.width / 2, y + 10, { color = color.amber, scale = 2 })
end

function hud.draw_party()
  spr.draw("gem", 4, 17)
  ui.say(world.gems, 16, 16, { align = "left", color = color.mint })
  for i = 1, world.floor.braziers do
    local x = tiny.width / 2 + (i - 1 - world.floor.braziers / 2) * 17
    spr.draw("brazier", x, tiny.height - 16)
    if i <= world.lit then spr.draw(spr.anim("flame", tiny.t + i), x + 4, tiny.height - 23) end
  end
  for i, name in ipairs(world.owned) do spr.rdraw("gifts/" .. name, i * 14 - 4, tiny.height - 9) end
  if world.boss then
    ui.bar(100, tiny.height - 11, tiny.width - 200, world.boss.health / world.boss.breed.health, color.orchid, color.pink)
  end
end

return hud
