-- What the scenes share: outlined words, times, and the prompt to go on.
local color = require("colors")

local ui = {}

function ui.say(words, x, y, style)
  text.draw(words, x, y, merge(style or {}, { align = "center", color = color.cream, outline = color.ink }))
end

-- Headings and figures are in the game's own font. It has only capitals, and LDtk's names have _ for a space.
function ui.bold(words, x, y, style)
  local shown = words:upper():gsub("_", " ")
  gfx.with({ font = "bold" }, ui.say, shown, x, y, style)
end

function ui.time(ticks)
  local hundredths = math.floor(ticks * 100 / 60)
  return string.format("%d:%02d.%02d", hundredths // 6000, hundredths // 100 % 60, hundredths % 100)
end

function ui.prompt(purpose, y)
  if tiny.t % 1 < 0.7 then ui.say("Press " .. ctrl.label("jump") .. " " .. purpose, tiny.width / 2, y) end
end

function ui.confirmed()
  return ctrl.pressed("jump") or ctrl.pressed(keys.enter) or ctrl.touched(0)
end

return ui
