-- What the menus, the dialogue and the HUD share.
local color = require("colors")

local ui = { TAGS = { gold = color.amber, gem = color.mint, red = color.orange } }

-- The second player shares the keyboard, or has a gamepad, a phone or a seat online.
function ui.player_count()
  return (ctrl.players() == 2 or ctrl.connected(2)) and 2 or 1
end

function ui.pressed(control)
  return ctrl.pressed(control, 1) or ui.player_count() == 2 and ctrl.pressed(control, 2)
end

function ui.confirmed()
  return ui.pressed("dig") or ui.pressed("start") or ctrl.touched(0) ~= nil
end

-- Centred, outlined text, unless the style says otherwise.
function ui.say(line, x, y, style)
  text.draw(line, x, y, merge(style or {}, { align = "center", color = color.white, outline = color.ink, colors = ui.TAGS }))
end

function ui.panel(x, y, width, height)
  shape.rectf(x - 1, y, width + 2, height, color.ink)
  shape.rectf(x, y - 1, width, height + 2, color.ink)
  shape.rectf(x, y, width, height, color.night)
  shape.rect(x, y, width, height, color.tan)
  for corner = 0, 3 do
    shape.rectf(x + corner % 2 * (width - 2), y + corner // 2 * (height - 2), 2, 2, color.amber)
  end
end

function ui.bar(x, y, width, share, fill, shine)
  local filled = math.ceil((width - 2) * share)
  shape.rectf(x, y, width, 7, color.ink)
  shape.rectf(x + 1, y + 1, width - 2, 5, color.navy)
  shape.rectf(x + 1, y + 1, filled, 5, fill)
  shape.rectf(x + 1, y + 1, filled, 2, shine)
end

return ui
