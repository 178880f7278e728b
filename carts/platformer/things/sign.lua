-- Shows its `words` while the hero is near.
local hero = require("hero")
local ui = require("ui")

local READING_DISTANCE = 56

local sign = { name = "Sign" }

function sign.draw(it)
  spr.draw("sign", it.x, it.y)
  if math.dst(hero.x, hero.y, it.x, it.y) > READING_DISTANCE then return end
  local words = it.fields.words:gsub("{jump}", { ["{jump}"] = ctrl.label("jump") })
  ui.say(words, it.x + it.width / 2, it.y - 14, { valign = "bottom", width = 120 })
end

return sign
