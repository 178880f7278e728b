-- One scene runs at a time. Each is a table with enter, update and draw.
local color = require("colors")

local scene = { name = nil, age = 0 }

function scene.show(name, ...)
  ctrl.typing(false)
  scene.name, scene.age = name, 0
  scene.all[name].enter(...)
end

function scene.update()
  scene.age = scene.age + 1
  scene.all[scene.name].update()
end

function scene.draw(alpha)
  gfx.fade(1 - scene.age / 20, color.ink)
  scene.all[scene.name].draw(alpha)
end

return scene
