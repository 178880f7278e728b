local color = require("colors")
local iris = require("iris")
local level = require("level")
local race = require("race")
local sounds = require("sounds")
local ui = require("ui")

local title = {}
local logo = {}

function title.enter()
  level.load("Title")
  logo.y = -40
  juice.tween(logo, { y = 46 }, 0.9, juice.bounceOut)
end

function title.update()
  level.idle()
  if iris.closing or not ui.confirmed() then return end
  race.begin()
  sounds.start()
  return "play"
end

function title.draw()
  local middle = tiny.width / 2
  spr.rdraw("logo", middle, math.floor(logo.y + math.sin(tiny.t * 2) * 2))
  ui.prompt("to start", 94)
  if race.best.total then ui.say("Best " .. ui.time(race.best.total), middle, 108, { color = color.yellow }) end
  -- A phone's button says so itself.
  if ctrl.device() ~= "touch" then
    ui.say(ctrl.label("retry") .. " retries a level", middle, 163, { color = color.silver })
  end
end

return title
