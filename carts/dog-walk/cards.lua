-- The title and the ending, which slide in over the park.
local color = require("colors")
local hud = require("hud")
local stage = require("stage")
local walk = require("walk")

local TALLY = { "scent", "mound", "squirrel", "rubbish" }
local PANEL_WIDTH = 272
local RULES = "Fill Biscuit's heart with smells, bones and squirrels, and be home by dusk. Whistle her off the rubbish!"

local cards = {}

function cards.slide_in()
  cards.away = 100
  return juice.tween(cards, { away = 0 }, 0.8, juice.swingOut)
end

-- Draws a panel at the bottom of the screen that ends with what to press, and returns its top.
local function panel(height, invitation)
  local x, y = (tiny.width - PANEL_WIDTH) / 2, tiny.height - height - 5 + cards.away
  shape.rectf(x, y, PANEL_WIDTH, height, color.ink)
  shape.rect(x + 1, y + 1, PANEL_WIDTH - 2, height - 2, color.amber)
  local ink = tiny.frame % 60 < 40 and color.gold or color.amber
  hud.say("Press " .. ctrl.label("whistle") .. invitation, y + height - 14, ink)
  return y
end

local function seconds(time) return string.format("%.1f seconds", time) end

function cards.title(best)
  stage.stamp("logo", tiny.width / 2, 36 - cards.away + math.sin(tiny.t * 2) * 2)
  local y = panel(44, " for walkies")
  hud.say(RULES, y + 6)
  if best then hud.say("Best: " .. seconds(best), 71 - cards.away) end
end

local function verdict(won, best)
  if not walk.is_happy() then return "Biscuit had hoped for a little more." end
  if not won then return "A happy dog, but late for supper." end
  local record = walk.seconds == best and ": your best walk!" or ". Best: " .. seconds(best)
  return "Home in " .. seconds(walk.seconds) .. record
end

function cards.ending(won, best)
  local y = panel(78, " to walk again")
  hud.say(won and "Good dog!" or "Dusk already", y + 7, won and color.gold or color.pink, 2)
  hud.say(verdict(won, best), y + 29)
  for i, name in ipairs(TALLY) do
    local x = tiny.width / 2 + (i - 2.65) * 44
    stage.stamp("want_" .. name, x, y + 54)
    text.print(walk.had[name], x + 13, y + 46, color.cream)
  end
end

return cards
