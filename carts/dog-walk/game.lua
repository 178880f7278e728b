-- Dog Walk: fill a dog's heart in the park, and be home by dusk.
local cards = require("cards")
local color = require("colors")
local hud = require("hud")
local music = require("music")
local park = require("park")
local sounds = require("sounds")
local temptations = require("temptations")
local walk = require("walk")

local HEADROOM = { title = 24, play = 10, won = -26, lost = -26 }
local HURRY_SECONDS = 18

screen = "title" -- Then "play", and "won" or "lost".
best = floppy.get("best")

local curtain = { amount = 1 }
local card -- The task that slides the title or the ending in.

local function start()
  screen = "play"
  walk.begin(park.gate.x, park.gate.y + 36)
  temptations.lay_out(math.random(1000000), walk.walker)
  curtain.amount = 1
  juice.tween(curtain, { amount = 0 }, 0.4)
  music.play()
end

local function finish(won)
  screen, card = won and "won" or "lost", cards.slide_in()
  temptations.all, walk.dog.want = {}, nil
  music.stop()
  if not won then return sounds.dusk() end
  sounds.home()
  -- Read it again first: the game may be open in another tab, with a better time.
  best = math.min(floppy.get("best") or best or walk.SECONDS, walk.seconds)
  floppy.put("best", best)
end

local function play()
  local stick = ctrl.stick()
  if ctrl.pressed("whistle") then walk.whistle() end
  walk.update(stick.x, -stick.y)
  if walk.seconds > walk.SECONDS - HURRY_SECONDS then music.pace = 0.8 end
  if walk.is_home() or walk.is_dusk() then finish(walk.is_home()) end
end

local function confirmed()
  return ctrl.pressed("whistle") or ctrl.touched(0)
end

function _init()
  ctrl.bind("whistle", keys.space, keys.z, "south")
  text.font("mote")
  walk.begin(park.pondside.x, park.pondside.y)
  juice.tween(curtain, { amount = 0 }, 0.4)
  cards.slide_in()
  music.play()
end

function _update()
  if screen == "play" then
    play()
  elseif screen == "title" then
    local sway = math.cos(tiny.t * 0.8)
    walk.stroll(math.abs(sway) > 0.6 and sway * 0.6 or 0, 0)
    if confirmed() then start() end
  else
    walk.stroll(0, 0)
    if screen == "won" and tiny.frame % 50 == 0 then walk.celebrate() end
    -- Not before the card is in place, so that a late whistle does not skip it.
    if confirmed() and card.done then start() end
  end
end

function _draw(alpha)
  gfx.fade(curtain.amount, color.ink)
  local left, top = walk.draw(alpha, HEADROOM[screen])
  if screen == "play" then
    hud.draw(left, top)
  elseif screen == "title" then
    cards.title(best)
  else
    cards.ending(screen == "won", best)
  end
end
