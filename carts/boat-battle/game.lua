-- Boat Battle, for 1 to 4 players at one screen, or 8 online. Bots take the boats that are left.
-- Left and right steer, up and down change speed, and the turret aims by itself.
local Battle = require("battle")
local C = require("colors")
local hud = require("hud")
local lobby = require("lobby")
local particles = require("particles")
local shop = require("shop")
local sounds = require("sounds")
local view = require("view")
local world = require("world")

local COUNTDOWN, GO_LASTS, LAP_OF_HONOUR = 3, 0.8, 2

ctrl.bind("fire", "south")
ctrl.bind("dash", "east")

local function enter(next_stage, humans)
  stage, stage_time = next_stage, 0
  if not humans then return end
  battle = Battle.new(humans)
  for number = 1, humans do battle.boats[number].galleon = shop.sails_galleon() end
end

function _init()
  players = 1
  text.font("mote")
  cam3d.lens(56, 16, 25)
  sounds.start_shanty()
  shop.begin()
  enter("title", 0)
end

-- Two can share a keyboard. Anybody else needs a gamepad or a phone.
local function most_players()
  local most = (ctrl.connected(1) or ctrl.connected(2) or ctrl.device() ~= "touch") and 2 or 1
  while most >= 2 and most < 4 and ctrl.device(most + 1) do most = most + 1 end
  return most
end

local function update_title()
  battle.boats[1].galleon = shop.galleon
  if shop.update() then return end
  local most = most_players()
  local change = (ctrl.pressed("right") and 1 or 0) - (ctrl.pressed("left") and 1 or 0)
  if change ~= 0 then sounds.beep("E5") end
  players = (math.min(players, most) + change - 1) % most + 1
  if ctrl.pressed("dash") then net.host() end
  if ctrl.pressed("fire") then enter("countdown", players) elseif battle.winner then enter("title", 0) end
  ctrl.players((players == 1 or ctrl.connected(2)) and 1 or 2)
end

local function enter_start()
  enter(net.code() and "lobby" or "title", 0)
end

-- A room may open at any moment, from the pause menu. A battle then goes on, with eight boats.
local function follow_room()
  local online = net.code() ~= nil
  if online and stage == "title" or not online and (stage == "lobby" or #battle.boats > 4) then enter_start() end
  if not online or stage == "lobby" then return end
  Battle.seat(battle)
  for number, boat in ipairs(battle.boats) do boat.galleon = shop.seat_has_galleon(number) end
end

local function fire_pressed()
  if not net.code() then return ctrl.pressed("fire") end
  for _, player in ipairs(net.players()) do
    if ctrl.pressed("fire", player) then return true end
  end
end

function _update()
  local second = math.ceil(stage_time)
  stage_time = stage_time + tiny.dt
  shop.listen()
  follow_room()
  world.update()
  particles.update()
  if stage == "countdown" then
    Battle.idle(battle)
    if math.ceil(stage_time) > second then sounds.beep(second < COUNTDOWN and "C5" or "C6", 0.15) end
    if stage_time > COUNTDOWN then enter("battle") end
    return
  end
  Battle.update(battle)
  if stage == "title" then
    update_title()
  elseif stage == "lobby" then
    if fire_pressed() then enter("countdown", 0) elseif battle.winner then enter_start() end
  elseif stage == "battle" and battle.winner then
    enter("over")
    sounds.fanfare()
  elseif stage == "over" and stage_time > LAP_OF_HONOUR and fire_pressed() then
    enter_start()
  end
end

function _draw(alpha)
  if stage == "countdown" or stage == "battle" then
    view.panes(battle, alpha, stage == "countdown")
    if stage == "countdown" then hud.shout(math.max(COUNTDOWN - math.floor(stage_time), 1), 162, 90, C.white, 4) end
    if stage == "battle" and stage_time < GO_LASTS then hud.shout("Go!", 162, 90, C.yellow, 4) end
    return
  end
  local aside = shop.sheet and 6 or 0 -- Leaves room for the offer.
  view.orbit(battle, battle.winner or battle.boats[1], alpha, stage_time, aside)
  if shop.sheet then return shop.draw_sheet() end
  if stage == "lobby" then return lobby.draw(stage_time) end
  if stage == "title" then
    shop.draw_choice(117)
    return hud.title(players, most_players(), stage_time)
  end
  hud.shout(battle.winner.name .. " wins!", 160, 30, battle.winner.color, 3)
  hud.scores(battle, 7, 4)
  if stage_time > LAP_OF_HONOUR then hud.say(ctrl.label("fire", net.here()[1]) .. " to go on", 160, 165, C.white) end
end
