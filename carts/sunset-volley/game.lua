-- Sunset Volley: two players on one keyboard, on gamepads, or one of each. A bot stands in for whoever has not joined.
local ball = require("ball")
local blob = require("blob")
local bot = require("bot")
local court = require("court")
local hud = require("hud")
local scenery = require("scenery")
local sounds = require("sounds")
local sparks = require("sparks")

local POINTS_TO_WIN = 5
local SERVE_TICKS = 50
local POINT_TICKS = 70
local SHAKE_TICKS = 12

-- `phase` goes serve, rally, point, serve ... won. `timer` counts the ticks that it has lasted.
match = nil

local function enter(phase)
  match.phase, match.timer = phase, 0
end

local function serve(player)
  match.ball, match.hits = ball.new(court.net_x + player.team.side * 76), 0
  enter("serve")
end

local function start_match(on_title)
  local before = match and match.players or {}
  match = { players = { blob.new(1), blob.new(2) }, on_title = on_title }
  for number, player in ipairs(before) do
    match.players[number].human = player.human
  end
  sounds.quiet = on_title
  serve(match.players[1])
end

local function rumble(player, strength, seconds)
  if player.human then ctrl.rumble(strength, seconds, player.player) end
end

local function score_point()
  local b = match.ball
  local winner = match.players[b.x < court.net_x and 1 or 2]
  match.scorer = winner
  if not match.on_title then winner.score = winner.score + 1 end
  sparks.burst(b.x, court.floor, 36, winner.team.color, 2.2)
  sparks.burst(b.x, court.floor, 16, court.colors.gold, 1.4)
  rumble(match.players[3 - winner.player], 0.9, 0.25)
  if winner.score < POINTS_TO_WIN then
    sounds.point(b.x)
    enter("point")
  else
    sounds.win()
    enter("won")
  end
end

local function play_rally()
  local b = match.ball
  ball.remember(b)
  if ball.fly(b) then sounds.knock(b.x) end
  for player in all(match.players) do
    if ball.meet(b, player) and player.flash == 0 then
      match.hits = match.hits + 1
      blob.bump(player)
      sounds.hit(b.x, match.hits)
      sparks.burst(b.x, b.y, 7, player.team.light, 1.3)
      rumble(player, 0.35, 0.06)
    end
  end
  if ball.is_down(b) then score_point() end
end

local function join(player)
  player.human = true
  start_match(false)
  sounds.join()
end

local function move(player)
  if player.human then
    blob.update(player, ctrl.stick(player.player).x, ctrl.pressing("jump", player.player))
  elseif match.phase == "won" then
    blob.update(player, 0, player == match.scorer)
  else
    blob.update(player, bot.decide(player, match.ball))
  end
end

local function rematch_wanted()
  return match.timer > POINT_TICKS and (ctrl.pressed("jump", 1) or ctrl.pressed("jump", 2))
end

function _init()
  ctrl.bind("jump", "south", "up")
  start_match(true)
end

function _update()
  for number = 1, 2 do
    local player = match.players[number]
    if not player.human and ctrl.pressed("jump", number) then join(player) end
    move(match.players[number])
  end
  match.timer = match.timer + 1
  if match.phase == "rally" then
    play_rally()
  elseif match.phase == "serve" and match.timer > SERVE_TICKS then
    enter("rally")
  elseif match.phase == "point" and match.timer > POINT_TICKS then
    serve(match.players[3 - match.scorer.player])
  elseif match.phase == "won" then
    if match.timer % 20 == 0 then sparks.burst(math.random(40, 280), math.random(30, 80), 24, match.scorer.team.light, 1.7) end
    if rematch_wanted() then start_match(false) end
  end
  sparks.update()
  sounds.music()
end

local function draw_words()
  if match.on_title then return hud.title(match.players) end
  hud.score(match.players, POINTS_TO_WIN)
  local scorer = match.scorer
  if match.phase == "won" then
    hud.banner(scorer.team.name .. " WINS!", scorer.team.light, match.timer > POINT_TICKS and "Jump to play again" or nil)
  elseif match.phase == "point" then
    hud.banner(scorer.score == POINTS_TO_WIN - 1 and "MATCH POINT!" or scorer.team.name .. "!", scorer.team.light)
  end
end

-- With `alpha`, the players and the ball glide on a display faster than 60 Hz.
function _draw(alpha)
  local function between(thing)
    return juice.linear(thing.last_x, thing.x, alpha), juice.linear(thing.last_y, thing.y, alpha)
  end
  local b = match.ball
  local landed = match.phase == "point" or match.phase == "won"
  local shake = landed and not match.on_title and math.max(SHAKE_TICKS - match.timer, 0) / 4 or 0
  gfx.camera(0, math.sin(match.timer * 2) * shake)
  scenery.draw()
  for player in all(match.players) do
    local x, y = between(player)
    scenery.shadow(x, y, blob.radius + 3)
    blob.draw(player, x, y, b)
  end
  scenery.draw_net()
  if not landed then
    local x, y = between(b)
    scenery.shadow(x, y, ball.radius + 2)
    ball.draw(b, x, y)
  end
  sparks.draw()
  gfx.camera()
  draw_words()
end
