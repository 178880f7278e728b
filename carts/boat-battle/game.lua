-- Boat Battle, for 1 to 4 players. Bots take the boats that are left.
-- Left and right steer, up and down change speed, and the turret aims by itself.
local Battle = require("battle")
local C = require("colors")
local hud = require("hud")
local particles = require("particles")
local shop = require("shop")
local sounds = require("sounds")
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
  if ctrl.pressed("fire") then enter("countdown", players) elseif battle.winner then enter("title", 0) end
  ctrl.players((players == 1 or ctrl.connected(2)) and 1 or 2)
end

function _update()
  local second = math.ceil(stage_time)
  stage_time = stage_time + tiny.dt
  shop.listen()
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
  elseif stage == "battle" and battle.winner then
    enter("over")
    sounds.fanfare()
  elseif stage == "over" and stage_time > LAP_OF_HONOUR and ctrl.pressed("fire") then
    enter("title", 0)
  end
end

-- Draws the world from `behind` a boat, with the camera swung round by `swing`.
local function draw_view(boat, width, height, alpha, swing, behind)
  local time = tiny.t + (alpha - 1) * tiny.dt
  local x, y, z, yaw = juice.smooth(boat, alpha)
  local sin, cos = math.sin(yaw + swing), math.cos(yaw + swing)
  y = math.max(y, -2) * 0.6
  local aside = shop.sheet and 6 or 0 -- Leaves room for the offer.
  cam3d.chase(x - sin * behind, y + behind * 0.52, z - cos * behind, x + sin * 5 - cos * aside, y + 1.3, z + cos * 5 + sin * aside)
  world.draw(width, height, time)
  Battle.draw(battle, alpha, time)
  world.draw_rain(x + sin * 8, z + cos * 8, time, height / 180)
end

local function draw_panes(alpha)
  for number = 1, battle.humans do
    local boat = battle.boats[number]
    local width, height = gfx.pane(boat.pane, battle.humans)
    draw_view(boat, width, height, alpha, 0, 8.5)
    hud.pane(battle, boat, width, height, alpha)
    if stage == "countdown" then hud.controls(number, width / 2, height / 5, boat.color) end
    if battle.humans > 1 then shape.rect(0, 0, width, height, C.ink) end
  end
  if battle.humans == 3 then
    local width, height = gfx.pane(4, 4)
    shape.rectf(0, 0, width, height, C.navy)
    hud.chart(battle, 100, height / 2, 38, 0)
    hud.scores(battle, 20, height / 2 - 8)
  end
  gfx.pane()
  if battle.humans == 4 and stage == "battle" and stage_time >= GO_LASTS then hud.chart(battle, 160, 90, 17, 0) end
  if stage == "countdown" then hud.shout(math.max(COUNTDOWN - math.floor(stage_time), 1), 162, 80, C.white, 4) end
  if stage == "battle" and stage_time < GO_LASTS then hud.shout("Go!", 162, 80, C.yellow, 4) end
end

function _draw(alpha)
  if stage == "countdown" or stage == "battle" then return draw_panes(alpha) end
  local width, height = gfx.pane()
  draw_view(battle.winner or battle.boats[1], width, height, alpha, 2.2 + (stage_time + alpha * tiny.dt) * 0.2, 11)
  if shop.sheet then return shop.draw_sheet() end
  if stage == "title" then
    shop.draw_choice(132)
    return hud.title(players, most_players(), stage_time)
  end
  hud.shout(battle.winner.name .. " wins!", 160, 30, battle.winner.color, 3)
  hud.scores(battle, 7, 4)
  if stage_time > LAP_OF_HONOUR then hud.say(ctrl.label("fire") .. " to go on", 160, 165, C.white) end
end
