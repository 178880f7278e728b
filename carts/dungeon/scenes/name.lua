-- Typing a name. A gamepad cannot type, so there is always one to accept.
local color = require("colors")
local scene = require("scene")
local sounds = require("sounds")
local ui = require("ui")
local village = require("scenes.village")
local words = require("words")
local world = require("world")

local naming = {}

local LONGEST = 10
local typed = ""

local function suggestion()
  return floppy.get("name") or "Wick"
end

function naming.enter()
  typed = ""
  ctrl.typing(true)
end

function naming.update()
  local before, entered = typed, false
  typed, entered = ctrl.edit(typed, LONGEST)
  -- Brackets would be read as colour tags.
  typed = typed:gsub("[%[%]]", "")
  if typed ~= before then sounds.voice("wick") end
  if not (entered or ui.pressed("dig") or ui.pressed("start")) then return end
  world.name = typed:match("%S.*%S") or typed:match("%S") or suggestion()
  floppy.put("name", world.name)
  sounds.note("choose")
  scene.show("play")
end

-- In the upper half of the screen, clear of a phone's keyboard.
function naming.draw()
  village.draw_night("idle")
  ui.panel(40, 20, 240, 80)
  ui.say(words.get("ask_name"), 160, 26, { color = color.cream })
  spr.draw("faces/wick", 54, 39)
  shape.rectf(54, 79, 212, 1, color.clay)
  text.draw(typed == "" and suggestion() or typed, 104, 52, { scale = 2, color = typed == "" and color.stone or color.yellow })
  if tiny.frame % 40 < 24 then shape.rectf(101 + text.width(typed) * 2 + (typed == "" and 0 or 5), 54, 2, 18, color.white) end
  local button = ctrl.label(ctrl.device() == "keyboard" and "start" or "dig")
  ui.say(words.get("accept", { button = button }), 160, 85, { color = color.silver })
end

return naming
