local color = require("colors")
local daily = require("daily")
local scene = require("scene")
local sounds = require("sounds")
local ui = require("ui")
local village = require("scenes.village")
local words = require("words")
local world = require("world")

local ending = {}

local COUNTING_TICKS = 70
local outcome, is_record

-- The outcome is "won" or "lost".
function ending.enter(how)
  outcome = how
  -- A win is worth 1,000, and 10 more for each second under eight minutes.
  if outcome == "won" then world.score = world.score + 1000 + math.max(0, 480 - world.ticks // 60) * 10 end
  is_record = daily.submit(world.seed, world.name, world.score)
  sounds.music(outcome == "won" and "dawn" or "night")
end

function ending.update()
  if scene.age < COUNTING_TICKS then
    if scene.age % 8 == 0 then sounds.chime(scene.age // 8) end
  elseif ui.confirmed() then
    scene.show("title")
  end
end

local function draw_results(left, top)
  local seconds = world.ticks // 60
  local rows = {
    { "reached", world.depth },
    { "time", ("%d:%02d"):format(seconds // 60, seconds % 60) },
    { "score", math.floor(world.score * math.min(1, scene.age / COUNTING_TICKS)) },
  }
  ui.panel(left, top, 100, 46)
  for i, row in ipairs(rows) do
    text.print(words.get(row[1]), left + 9, top + i * 12 - 7, color.silver)
    text.draw(row[2], left + 91, top + i * 12 - 7, { align = "right", color = color.yellow })
  end
end

function ending.draw()
  local middle = tiny.width / 2
  if outcome == "won" then
    village.draw_dawn()
    gfx.fade(1 - scene.age / 60, color.white)
  else
    village.draw_night("out")
  end
  ui.say(words.get(outcome), middle, 8, { scale = 2, color = outcome == "won" and color.yellow or color.silver })
  ui.say(words.get(outcome .. "_story", { name = world.name }), middle, 36, { width = 140, reveal = scene.age })
  draw_results(middle - 44, 72)
  if scene.age < COUNTING_TICKS then return end
  if is_record then ui.say(words.get("new_record"), middle + 6, 124 + math.sin(tiny.t * 5) * 1.5, { color = color.mint }) end
  if tiny.frame % 60 < 40 then ui.say(words.get("continue", { button = ctrl.label("dig") }), middle + 20, 166) end
end

return ending
