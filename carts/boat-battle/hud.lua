-- Everything drawn flat over the 3D picture.
local Battle = require("battle")
local Boat = require("boat")
local C = require("colors")
local world = require("world")
local hud = {}

function hud.say(words, x, y, color, scale)
  text.draw(words, x, y, { align = "center", valign = "middle", color = color, outline = C.ink, scale = scale })
end

-- In the bold font, which has only capitals, digits, "!" and "-".
function hud.shout(words, x, y, color, scale)
  text.font("bold")
  hud.say(string.upper(words), x, y, color, scale)
  text.font("mote")
end

local function pips(x, y, width, height, count, lit, color)
  shape.rectf(x - 1, y - 1, count * (width + 1) + 1, height + 2, C.ink)
  for pip = 1, count do shape.rectf(x + (pip - 1) * (width + 1), y, width, height, pip <= lit and color or C.slate) end
end

local function brackets(x, y, reach, color)
  for side = -1, 1, 2 do
    for level = -1, 1, 2 do
      shape.line(x + side * reach, y + level * reach, x + side * (reach - 2), y + level * reach, color)
      shape.line(x + side * reach, y + level * reach, x + side * reach, y + level * (reach - 2), color)
    end
  end
end

local function mark_rival(boat, rival, alpha, height)
  local x, y, z = juice.smooth(rival, alpha)
  local left, top, distance = cam3d.to_screen(x, y + 3.6, z)
  if not left or distance < 8 then return end
  pips(left - 5, top - 3, 2, 2, Boat.HEALTH, rival.health, rival.color)
  local middle_x, middle_y = cam3d.to_screen(x, y + 0.9, z)
  if boat.target == rival and middle_x then
    local reach = math.floor(3 + height * 1.6 / distance)
    brackets(math.floor(middle_x), math.floor(middle_y), reach, boat.reload == 0 and C.white or C.grey)
  end
end

-- A chart of the arena, turned so that `yaw` is up.
function hud.chart(battle, x, y, radius, yaw)
  local scale = (radius - 1) / world.RADIUS
  local sin, cos = math.sin(yaw) * scale, math.cos(yaw) * scale
  local function dot(thing, size, color)
    local left, top = x - thing.x * cos + thing.z * sin, y - thing.x * sin - thing.z * cos
    if size < 1 then gfx.pset(left, top, color) else shape.circlef(left, top, size, color) end
  end
  shape.circlef(x, y, radius + 1, C.ink)
  shape.circlef(x, y, radius, C.abyss)
  dot(world.pool, world.pool.radius * scale * 0.7, C.navy)
  for _, island in ipairs(world.islands) do dot(island, island.radius * scale, C.dune) end
  for _, crate in ipairs(battle.crates) do dot(crate, 0, C.white) end
  for _, boat in ipairs(battle.boats) do
    if not boat.sinking then dot(boat, math.max(radius / 18, 1), boat.color) end
  end
end

function hud.scores(battle, x, y)
  for row, boat in ipairs(battle.boats) do
    pips(x, y + (row - 1) * 4, 4, 3, Battle.GOAL, boat.score, boat.color)
    shape.rectf(x - 4, y + (row - 1) * 4 - 1, 3, 5, C.ink)
    shape.rectf(x - 3, y + (row - 1) * 4, 1, 3, boat.color)
  end
end

function hud.pane(battle, boat, width, height, alpha, panes)
  for _, rival in ipairs(battle.boats) do
    if rival ~= boat and not rival.sinking then mark_rival(boat, rival, alpha, math.min(width, height)) end
  end
  local left = width / 2 - 17
  pips(left, height - 10, 8, 3, Boat.HEALTH, boat.health, boat.color)
  shape.rectf(left - 1, height - 7, 37, 3, C.ink)
  shape.rectf(left, height - 6, 35 * (1 - boat.dash / Boat.DASH_EVERY), 1, boat.dash == 0 and C.white or C.grey)
  if panes <= 2 then
    hud.chart(battle, width - 22, height - 22, 18, boat.yaw)
    hud.scores(battle, 7, 4)
  else
    pips(width / 2 - 9, 4, 3, 3, Battle.GOAL, boat.score, boat.color)
  end
  if battle.winner then return end
  if boat.sinking then
    hud.shout(boat.sunk_by and "Sunk by " .. boat.sunk_by.name or "Swallowed!", width / 2, height / 3, C.white)
  elseif boat.scored_at and tiny.t - boat.scored_at < 1.5 then
    hud.shout(boat.score .. " of " .. Battle.GOAL .. "!", width / 2, height / 4, boat.color, 2)
  end
end

-- What this player really has: their half of the keyboard, or their gamepad's buttons. A phone's buttons say it themselves.
-- `between` goes between the parts: spaces, or a new line.
function hud.controls(player, x, y, color, between)
  if ctrl.device(player) == "touch" then return end
  local function label(name) return ctrl.label(name, player) end
  local steering = ctrl.device(player) == "keyboard" and label("left") .. "/" .. label("right") or "Stick"
  hud.say(steering .. ": steer" .. between .. label("fire") .. ": fire   " .. label("dash") .. ": dash", x, y, color)
end

function hud.title(players, most, time)
  hud.shout("Boat Battle", 160, 31, C.crimson, 4)
  hud.shout("Boat Battle", 160, 28, C.yellow, 4)
  hud.say("First to sink " .. Battle.GOAL .. " wins", 160, 52, C.white)
  if most > 1 then hud.say("← " .. players .. (players == 1 and " player →" or " players →"), 160, 131, C.white) end
  local online = net.available() and "     " .. ctrl.label("dash") .. ": play online" or ""
  hud.say(ctrl.label("fire") .. ": set sail" .. online, 160, 145, time % 1 < 0.5 and C.yellow or C.white)
  if ctrl.device() == "touch" then return end
  local shown = math.min(players, 2)
  local tall = 2 + shown * 11
  shape.rectf(0, 180 - tall, 320, tall, C.ink)
  for player = 1, shown do
    hud.controls(player, 320 - 320 * (player - 0.5) / shown, 180 - tall / 2, C.silver, shown == 1 and "   " or "\n")
  end
end

return hud
