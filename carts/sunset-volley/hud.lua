local court = require("court")
local c = court.colors

local hud = {}

local function bold(words, x, y, color, scale)
  text.font("bold")
  text.draw(words, x, y, { color = color, outline = c.night, align = "center", scale = scale })
end

local function say(words, x, y, color)
  text.font("mote")
  text.draw(words, x, y, { color = color, outline = c.night, align = "center" })
end

-- The labels name what this player really has: their keyboard's letters, or their gamepad's buttons.
local function invitation(player)
  if player.human then return player.team.name end
  if not ctrl.device(player.player) then return "Computer" end
  return "Press " .. ctrl.label("jump", player.player) .. " to play"
end

local function help(player)
  if ctrl.device(player.player) == "touch" then return player.team.name end
  local function label(name) return ctrl.label(name, player.player) end
  return label("left") .. "/" .. label("right") .. ": run  " .. label("jump") .. ": jump"
end

function hud.title(players)
  local bob = math.sin(tiny.t * 2) * 1.5
  bold("SUNSET", court.net_x + 1, 14 + bob, c.gold, 3)
  bold("VOLLEY", court.net_x + 2, 36 + bob, c.cream, 4)
  for player in all(players) do
    local x = court.net_x + player.team.side * 82
    say(invitation(player), x, 167, tiny.t % 1 < 0.6 and player.team.light or player.team.color)
  end
end

function hud.score(players, goal)
  for player in all(players) do
    local team = player.team
    bold(tostring(player.score), court.net_x + team.side * 18 + 1, 8, team.color, 2)
    for point = 1, goal do
      local x = court.net_x + team.side * (26 + point * 9)
      shape.circlef(x, 14, 3, c.night)
      shape.circlef(x, 14, 2, point <= player.score and team.color or c.plum)
    end
    local line = player.human and help(player) or invitation(player)
    say(line, court.net_x + team.side * 82, 168, team.color)
  end
  bold("-", court.net_x + 1, 11, c.cream)
end

function hud.banner(words, color, second_line)
  bold(words, court.net_x, 40, color, 2)
  if second_line then say(second_line, court.net_x, 58, c.cream) end
end

return hud
