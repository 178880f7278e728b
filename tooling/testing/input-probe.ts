/** A game for two that logs each press and release of a pad button, and each change of a stick, as `1 +south`. */
export const PAD_PROBE = `
local sticks = { "0.00 0.00", "0.00 0.00" }
function _update()
  for player = 1, 2 do
    for name in all({ "up", "down", "left", "right", "south", "east", "start" }) do
      if ctrl.pressed(name, player) then console.log(player, "+" .. name) end
      if ctrl.released(name, player) then console.log(player, "-" .. name) end
    end
    local stick = ctrl.stick(player)
    local now = string.format("%.2f %.2f", stick.x, stick.y):gsub("%-0.00", "0.00")
    if now ~= sticks[player] then console.log(player, "stick", now) end
    sticks[player] = now
  end
end`;

/** A game as written for Tiny, which logs the arrows and space that are down, when that changes. */
export const KEY_PROBE = `
local last = ""
function _update()
  local down = {}
  for name in all({ "left", "up", "right", "down", "space" }) do
    if ctrl.pressing(keys[name]) then down[#down + 1] = name end
  end
  local now = table.concat(down, " ")
  if now ~= last then console.log(now == "" and "none" or now) end
  last = now
end`;
