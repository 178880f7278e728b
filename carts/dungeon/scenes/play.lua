-- A run, from the first floor to the ember.
local color = require("colors")
local dialogue = require("dialogue")
local effects = require("effects")
local generate = require("mine.generate")
local hero = require("hero")
local scene = require("scene")
local sounds = require("sounds")
local ui = require("ui")
local view = require("view")
local world = require("world")

local play = {}

local FLOORS = data.load("data/floors.csv")
local LEAVING_TICKS = 50
local WAX_FOR_A_FLOOR = 30
local leaving = 0

-- The second player may come and go at any moment.
local function seat_players()
  local first, second = world.heroes[1], world.heroes[2]
  if ui.player_count() == 1 then
    world.heroes[2] = nil
  elseif not second then
    world.heroes[2] = hero.new(2, first.x, first.y)
    world.walk(world.heroes[2], 14, 0)
    effects.puff(world.heroes[2].x, first.y - 6)
  end
end

local function go_down()
  world.depth, world.things, world.lit = world.depth + 1, {}, 0
  world.floor, world.outcome, world.boss = FLOORS[world.depth], nil, nil
  scene.age, leaving = 0, 0
  effects.clear()
  local x, y = generate(world.floor)
  for it in all(world.heroes) do
    it.x, it.y, it.wax = x + it.player * 16 - 24, y, math.min(world.MOST_WAX, it.wax + WAX_FOR_A_FLOOR)
    juice.snap(it)
  end
  cam2d.cut()
  sounds.music(not world.floor.lair and "mine" or nil)
  dialogue.start(world.floor.name)
end

function play.enter()
  world.reset()
  world.heroes[1] = hero.new(1, 0, 0)
  go_down()
end

local function leave()
  leaving = leaving + 1
  if leaving % 8 == 1 and world.outcome ~= "lost" then sounds.chime(leaving // 8 + 1) end
  if leaving < LEAVING_TICKS then return end
  if world.outcome == "down" then go_down() else scene.show("ending", world.outcome) end
end

function play.update()
  seat_players()
  if world.freeze > 0 then
    world.freeze = world.freeze - 1
    return
  end
  effects.update()
  if world.outcome then return leave() end
  if dialogue.is_open() then return dialogue.update() end
  world.ticks = world.ticks + 1
  for it in all(world.heroes) do
    it.offer = nil
    hero.update(it)
  end
  world.update()
  if not world.nearest_hero(world.heroes[1]) then world.outcome = "lost" end
end

function play.draw(alpha)
  view.draw(alpha)
  if world.outcome then gfx.fade(leaving / LEAVING_TICKS, world.outcome == "won" and color.white or color.ink) end
end

return play
