-- Wick: a candle digs down four floors to take back a stolen ember. For one or two.
local dialogue = require("dialogue")
local scene = require("scene")
local words = require("words")

scene.all = {
  title = require("scenes.title"),
  name = require("scenes.name"),
  play = require("scenes.play"),
  ending = require("scenes.ending"),
}

ctrl.bind("dig", "south")
ctrl.bind("dash", "east")

function _init()
  text.font("mote")
  ctrl.players(1)
  words.use(floppy.get("language") or "English")
  scene.show("title")
end

function _update()
  local item = ctrl.chosen()
  if item == "Start again" then
    scene.show("play")
  elseif item == "Quit to title" then
    scene.show("title")
  elseif item then
    words.switch()
    if dialogue.is_open() then dialogue.start(dialogue.topic) end
  end
  scene.update()
end

-- With a parameter, _draw runs once a display frame, and online each screen has its own.
function _draw(alpha)
  scene.draw(alpha)
end
