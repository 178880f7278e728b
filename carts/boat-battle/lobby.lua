-- Where an online room waits for its players: the invitation, and who has which boat.
local Boat = require("boat")
local C = require("colors")
local hud = require("hud")
local shop = require("shop")
local lobby = {}

local function draw_seat(number, is_here)
  local team, y = Boat.TEAMS[number], 26 + number * 13
  local taken = ctrl.connected(number)
  local who = is_here and "You" or taken and "Player " .. number or "Bot"
  shape.rectf(14, y + 1, 9, 9, team.color)
  text.draw(team.name, 28, y, { color = taken and C.white or C.grey })
  if shop.seat_has_galleon(number) then who = who .. " ★" end
  text.draw(who, 74, y, { color = is_here and C.yellow or taken and C.white or C.grey })
end

function lobby.draw(time)
  local here, is_here = net.here(), {}
  for _, number in ipairs(here) do is_here[number] = true end
  hud.shout("Boat Battle", 160, 18, C.yellow, 2)
  shape.rectf(8, 34, 126, 110, C.ink)
  for number = 1, #Boat.TEAMS do draw_seat(number, is_here[number]) end
  net.invite(202, 34, 110)
  hud.say("The pause menu has a link to send", 160, 153, C.white)
  local prompt = here[1] and ctrl.label("fire", here[1]) .. ": everybody sets sail" or "You are watching"
  hud.say(prompt, 160, 168, time % 1 < 0.5 and C.yellow or C.white)
end

return lobby
