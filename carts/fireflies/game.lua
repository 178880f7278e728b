-- Fireflies: gather a swarm, and light as many lanterns as you can before dawn.
local color = require("colors")
local night = require("night")
local scenery = require("scenery")
local sounds = require("sounds")

-- "title", "play" or "dawn", and the tick when it began.
screen, screen_began = "title", 0
best = floppy.get("best") or 0

local function show(name)
  screen, screen_began = name, tiny.frame
end

local function confirmed()
  -- A phone would get a button for each control that is asked about, and here a tap is enough.
  if ctrl.device() == "touch" then return ctrl.touched(0) end
  return ctrl.pressed(keys.space) or ctrl.pressed(keys.enter) or ctrl.pressed("south") or ctrl.touched(0)
end

-- Where the player wants to fly, as a vector no longer than 1.
local function steering()
  if ctrl.touching(0) then
    local pointer, leader = ctrl.touch(), night.swarm.leader
    local dx, dy = pointer.x - leader.x, pointer.y - leader.y
    local reach = math.max(16, math.sqrt(dx * dx + dy * dy))
    return dx / reach, dy / reach
  end
  local stick = ctrl.stick()
  return stick.x, -stick.y
end

function _init()
  scenery.paint()
  night.begin()
end

function _update()
  sounds.music(tiny.frame)
  if screen == "play" then
    night.update(steering())
    if night.seconds_left > 0 then return end
    -- Read it again first: the game may be open in another tab, with a better score.
    best = math.max(floppy.get("best") or 0, best, night.score)
    floppy.put("best", best)
    sounds.dawn()
    show("dawn")
  else
    night.idle()
    -- A short wait at dawn, so that a late tap does not skip the score.
    if confirmed() and (screen == "title" or tiny.frame - screen_began > 45) then
      night.begin()
      sounds.start()
      show("play")
    end
  end
end

local function say(words, y, ink, scale)
  text.draw(words, tiny.width / 2, y, { align = "center", color = ink, outline = color.night, scale = scale })
end

local function prompt()
  if ctrl.device() == "touch" then return "Tap to play" end
  return ctrl.device() == "gamepad" and "Press " .. ctrl.label("south") or "Press Space or tap"
end

local function invite(words)
  if tiny.frame % 60 < 42 then say(words, 127, color.cream) end
end

local function draw_title()
  gfx.with({ pal = { [color.cream] = color.night, [color.peach] = color.night } }, spr.rdraw, "logo", 128, 34, 0, 2)
  spr.rdraw("logo", 128, 32, 0, 2)
  say("Gather a swarm", 52, color.lime)
  say("Light the lanterns before dawn", 63, color.peach)
  invite(prompt())
end

local function draw_dawn()
  say("Good morning", 20, color.cream, 2)
  say(night.score .. (night.score == 1 and " lantern" or " lanterns"), 48, color.cream)
  say(night.score == best and best > 0 and "Your best night!" or "Best " .. best, 60, color.lime)
  invite(prompt())
end

local function draw_score()
  local seconds = math.ceil(night.seconds_left)
  spr.draw("icon_lantern", 5, 4)
  text.draw(night.score, 15, 4, { color = color.peach, shadow = color.ink })
  spr.draw("icon_moon", 244, 5)
  text.draw(seconds, 242, 4, { align = "right", color = seconds <= 10 and color.orange or color.cream, shadow = color.ink })
end

function _draw()
  text.font("mote")
  scenery.tint(night.seconds_left)
  gfx.fade(1 - (tiny.frame - screen_began) / 20, screen == "title" and color.ink or color.cream)
  night.draw()
  if screen == "title" then draw_title() elseif screen == "dawn" then draw_dawn() else draw_score() end
end
