-- Acorn Dash: run home through the forest, as fast as you can.
local camera = require("camera")
local iris = require("iris")
local level = require("level")

-- Each has `enter`, `update` and `draw`. Its `update` returns a name from here to leave for that scene.
local SCENES = {
  title = require("scenes.title"),
  play = require("scenes.play"),
  results = require("scenes.results"),
}

ctrl.bind("jump", keys.space, keys.z, keys.up, keys.w, "south")
ctrl.bind("retry", keys.r, "l")

local function enter(name)
  scene = name
  SCENES[scene].enter()
end

function _init()
  text.font("mote")
  enter("title")
end

function _update()
  local next_scene = SCENES[scene].update()
  if next_scene then iris.wipe(enter, next_scene) end
end

function _draw(alpha)
  level.draw(alpha)
  SCENES[scene].draw()
  iris.draw(camera.hero_on_screen())
end
